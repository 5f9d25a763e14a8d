// Memory, tables and texts that stay off the program's heap.

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

// False in other threads, and while the tracer itself works.
static _Thread_local bool is_watching;

static size_t smaller(size_t one, size_t other) {
    return one < other ? one : other;
}

static bool starts_with(const char* text, const char* start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// Each of the names stands between blanks.
static bool is_among(const char* name, const char* names) {
    const size_t size = strlen(name);
    for (const char* at = strchr(names, ' '); at != NULL; at = strchr(at + 1, ' ')) {
        if (strncmp(at + 1, name, size) == 0 && at[size + 1] == ' ') {
            return true;
        }
    }
    return false;
}

// Zeroed, and never given back.
static void* take_memory(size_t size) {
    enum { kChunk = 1 << 20 };
    static char* next;
    static size_t left;
    size = (size + 15) / 16 * 16;
    if (size > left) {
        left = size + kChunk;
        next = mmap(NULL, left, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (next == MAP_FAILED) {
            syscall(SYS_exit_group, EXIT_FAILURE);
        }
    }
    left -= size;
    next += size;
    return next - size;
}

// An array that has `count` items, with room for one more. It doubles at each power of two.
static void* with_room(void* items, size_t count, size_t size) {
    if ((count & (count - 1)) != 0) {
        return items;
    }
    void* larger = take_memory((count == 0 ? 1 : 2 * count) * size);
    return count == 0 ? larger : memcpy(larger, items, count * size);
}

static uint64_t mixed(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    return hash ^ (hash >> 29);
}

static uint64_t hash_of(uint64_t hash, const char* bytes, size_t size) {
    size_t at = 0;
    for (uint64_t word = 0; at + sizeof word <= size; at += sizeof word) {
        __builtin_memcpy(&word, bytes + at, sizeof word);
        hash = mixed(hash, word);
    }
    for (; at < size; ++at) {
        hash = mixed(hash, (unsigned char)bytes[at]);
    }
    return mixed(hash, size);
}

struct Slot {
    uint64_t key;
    uint64_t second_key;
    void* value;  // null in a free slot
};

struct Table {
    struct Slot* slots;
    size_t capacity;
    size_t count;
};

static struct Slot* slot_of(const struct Table* table, uint64_t key, uint64_t second_key) {
    for (uint64_t at = mixed(mixed(0, key), second_key);; ++at) {
        struct Slot* slot = &table->slots[at & (table->capacity - 1)];
        if (slot->value == NULL || (slot->key == key && slot->second_key == second_key)) {
            return slot;
        }
    }
}

static void* find_entry(const struct Table* table, uint64_t key, uint64_t second_key) {
    return table->count == 0 ? NULL : slot_of(table, key, second_key)->value;
}

// A new one has `size` zeroed bytes.
static void* entry_of(struct Table* table, uint64_t key, uint64_t second_key, size_t size) {
    if (2 * table->count >= table->capacity) {
        const struct Table old = *table;
        table->capacity = old.capacity == 0 ? 256 : 4 * old.capacity;
        table->slots = take_memory(table->capacity * sizeof *table->slots);
        for (size_t at = 0; at < old.capacity; ++at) {
            if (old.slots[at].value != NULL) {
                *slot_of(table, old.slots[at].key, old.slots[at].second_key) = old.slots[at];
            }
        }
    }
    struct Slot* slot = slot_of(table, key, second_key);
    if (slot->value == NULL) {
        *slot = (struct Slot){key, second_key, take_memory(size)};
        ++table->count;
    }
    return slot->value;
}

// What does not fit is lost.
struct Text {
    char* bytes;
    size_t size;
    size_t capacity;
};

static void add_bytes(struct Text* text, const char* bytes, size_t size) {
    for (size_t at = 0; at < size && text->size < text->capacity; ++at) {
        text->bytes[text->size++] = bytes[at];
    }
}

static void add(struct Text* text, const char* words) {
    add_bytes(text, words, strlen(words));
}

static void add_number(struct Text* text, const char* before, unsigned __int128 number) {
    char digits[40];
    size_t at = sizeof digits;
    for (; number > UINT64_MAX; number /= 10) {
        digits[--at] = (char)('0' + number % 10);
    }
    uint64_t rest = (uint64_t)number;
    do {
        digits[--at] = (char)('0' + rest % 10);
    } while ((rest /= 10) != 0);
    add(text, before);
    add_bytes(text, digits + at, sizeof digits - at);
}

// As a JSON string.
static void add_quoted(struct Text* text, const char* before, const char* bytes, size_t size) {
    add(text, "\"");
    add(text, before);
    for (size_t at = 0; at < size; ++at) {
        const unsigned char byte = (unsigned char)bytes[at];
        if (byte < ' ' || byte == '"' || byte == '\\') {
            const char* const digits = "0123456789abcdef";
            const char escape[] = {'\\', 'u', '0', '0', digits[byte / 16], digits[byte % 16]};
            add_bytes(text, escape, sizeof escape);
        } else {
            add_bytes(text, bytes + at, 1);
        }
    }
    add(text, "\"");
}

static void add_name(struct Text* text, const char* before, const char* name) {
    add(text, before);
    add_quoted(text, "", name, strlen(name));
}

// A shared mapping of the file, so that they outlive a crash.
static struct Text records;
