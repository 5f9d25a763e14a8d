// Single values, as the records have them.

#include <math.h>

enum { kMostCharacters = 1000, kMostObjects = 2000, kMostItems = 512, kLongestName = 200 };

struct Object {
    struct Part part;
    uint64_t id;
    size_t most_items;
    uint64_t snapshot;  // the last one that reached it
    bool is_back;       // the one before did not
    uint64_t bytes_hash;
    uint64_t text_hash;
};

static struct Table objects;
static uint64_t snapshot;
// Those that this snapshot has reached, in order.
static struct Object* reached[kMostObjects];
static size_t reached_count;

static void add_value(struct Text* text, struct Part part, size_t most_items);
static bool add_library_value(struct Text* text, struct Part part);

static void add_other(struct Text* text, const char* name) {
    add(text, "\"x<");
    add(text, name);
    add(text, ">\"");
}

static void add_text(struct Text* text, const char* bytes, size_t size) {
    add_quoted(text, "s", bytes, smaller(size, kMostCharacters));
    if (size > kMostCharacters) {
        --text->size;
        add(text, "…\"");
    }
}

static void add_object(struct Text* text, struct Part part, size_t most_items) {
    struct Object* object =
        entry_of(&objects, (uintptr_t)part.address, part.type->key, sizeof *object);
    if (object->snapshot != snapshot && reached_count == kMostObjects) {
        add(text, "\"x…\"");
        return;
    }
    if (object->id == 0) {
        *object = (struct Object){.id = objects.count, .most_items = most_items};
    }
    if (object->snapshot != snapshot) {
        object->part = part;
        object->is_back = object->snapshot + 1 != snapshot;
        object->snapshot = snapshot;
        reached[reached_count++] = object;
    }
    add_number(text, "\"o", object->id);
    add(text, "\"");
}

// With the fewest digits that give the same number back.
static void add_real(struct Text* text, const char* address, size_t size) {
    const double number = size == sizeof(float)    ? *(const float*)address
                          : size == sizeof(double) ? *(const double*)address
                                                   : (double)*(const long double*)address;
    char digits[32];
    for (int count = size == sizeof(float) ? 6 : 15; count <= 17; ++count) {
        snprintf(digits, sizeof digits, "%.*g", count, number);
        if (size == sizeof(float) ? strtof(digits, NULL) == number
                                  : strtod(digits, NULL) == number) {
            break;
        }
    }
    add(text, isfinite(number) ? "\"n" : "\"x");
    add(text, digits);
    add(text, strpbrk(digits, ".en") != NULL ? "\"" : ".0\"");
}

static const char* enumerator_of(struct Type* type, uint64_t bits) {
    const uint64_t mask = type->size < sizeof bits ? (1ULL << (8 * type->size)) - 1 : UINT64_MAX;
    Dwarf_Die die;
    for (int end = dwarf_child(&type->die, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
        if (((number_in(&die, DW_AT_const_value) ^ bits) & mask) == 0) {
            return dwarf_diename(&die);
        }
    }
    return NULL;
}

// Of a little-endian machine.
static void add_integer(struct Text* text, struct Part part, size_t first_bit, size_t bits) {
    unsigned __int128 number = 0;
    memcpy(&number, part.address, smaller((first_bit + bits + 7) / 8, sizeof number));
    const enum TypeKind kind = part.type->kind;
    const bool is_signed = kind == kSigned || (kind == kCharacter && (char)-1 < 0) ||
                           (kind == kEnumeration && part.type->target->kind == kSigned);
    const size_t spare = 8 * sizeof number - bits;
    number = number >> first_bit << spare;
    const bool is_negative = is_signed && (__int128)number < 0;
    number = is_signed ? (unsigned __int128)((__int128)number >> spare) : number >> spare;
    const char* name = kind == kEnumeration ? enumerator_of(part.type, (uint64_t)number) : NULL;
    if (name != NULL) {
        add_quoted(text, "x", name, strlen(name));
    } else if (kind == kTruth && number <= 1) {
        add(text, number != 0 ? "\"btrue\"" : "\"bfalse\"");
    } else if (kind == kCharacter && (number == 0 || (number >= '\t' && number <= '\r') ||
                                      (number >= ' ' && number <= '~'))) {
        add_quoted(text, "c", part.address, 1);
    } else {
        add_number(text, is_negative ? "\"n-" : "\"n", is_negative ? -number : number);
        add(text, "\"");
    }
}

// Up to a zero, or to what was never set.
static size_t length_of_text(const char* start, size_t most) {
    size_t size = 0;
    while (size < most && is_readable(start + size, 1) && start[size] != '\0' &&
           !is_unset(start + size, 1)) {
        ++size;
    }
    return size;
}

// An array of char may also hold flags, or a row that starts at index 1.
static bool add_characters(struct Text* text, const char* start, size_t count) {
    count = smaller(count, kMostCharacters + 1);
    if (!is_readable(start, count) || (count != 0 && is_unset(start, 1))) {
        return false;
    }
    const size_t size = length_of_text(start, count);
    for (size_t at = 0; at < count; ++at) {
        const unsigned char byte = (unsigned char)start[at];
        const bool is_control = byte < '\t' || (byte > '\r' && byte < ' ') || byte >= 0xF8;
        // A copy of a struct has its poison, but not the marks.
        const bool is_spare = size != 0 && at > size && byte == kPoison;
        if (byte != 0 && (size == 0 || is_control) && !is_spare && !is_unset(start + at, 1)) {
            return false;
        }
    }
    add_text(text, start, size);
    return true;
}

static bool links_to_own_kind(const struct Type* type) {
    for (size_t at = 0; at < type->member_count; ++at) {
        const struct Type* member = type->members[at].type;
        member = member->kind == kArray ? member->target : member;
        if (member->kind == kPointer && member->target->key == type->key) {
            return true;
        }
    }
    return false;
}

// A pointer to the start of an array is another name for it.
static bool add_part_pointed_to(struct Text* text, const char* address, struct Type* target) {
    if (target->kind == kCharacter && *address != '\0' &&
        add_characters(text, address, length_of_text(address, kMostCharacters) + 1)) {
        return true;
    }
    if (block_at(address) != NULL) {
        return false;
    }
    char bytes[kLongestName];
    struct Text name = {bytes, 0, sizeof bytes};
    for (struct Part part = variable_holding(address, is_scalar(target), &name); part.type != NULL;
         part = part_within(part, address, &name)) {
        if (part.address != address) {
            continue;
        }
        if (part.type->kind == kArray && part.type->target->key == target->key &&
            !links_to_own_kind(target)) {
            add_value(text, part, kMostItems);
            return true;
        }
        if (part.type->key == target->key && target->kind != kStruct) {
            add_quoted(text, "p", name.bytes, name.size);
            return true;
        }
    }
    return false;
}

// Where a scalar has no name, its value stands for it.
static void add_pointee(struct Text* text, struct Part part) {
    const size_t start = text->size;
    if (part.type->kind == kPointer) {
        add_other(text, "pointer");  // it may lead round in a circle
    } else if (part.type->kind == kCharacter && is_readable(part.address, 1) &&
               *part.address == '\0') {
        add_text(text, "", 0);
        return;
    } else {
        add_value(text, part, kMostItems);
    }
    if (is_scalar(part.type) && text->size > start + 3 && text->size < text->capacity) {
        text->bytes[start + 1] = 'p';
    }
}

static void add_pointer(struct Text* text, struct Part pointer, bool is_this) {
    const char* address = pointer_at(pointer.address);
    struct Type* target = pointer.type->target;
    const struct Part whole = pointee_of(pointer);
    if (address == NULL) {
        add(text, "\"z\"");
    } else if (is_freed(address)) {
        add_other(text, "freed");
    } else if (target->kind == kOpaque || starts_with(target->name, "_IO_")) {
        add_other(text, starts_with(target->name, "_IO_") ? "FILE" : "pointer");
    } else if (!is_readable(address, 1)) {
        add_other(text, "invalid");
    } else if (whole.type != target && !is_this) {
        add_value(text, whole, kMostItems);
    } else if (is_this || !add_part_pointed_to(text, address, target)) {
        add_pointee(text, (struct Part){address, target});
    }
}

// Its items are too small to tell that one by one.
static bool is_copy_of_unset(struct Part part) {
    return part.type->kind == kArray && part.type->target->size < 4 &&
           mark_at(part.address) == kUnmarked && is_readable(part.address, part.type->size) &&
           is_poisoned(part.address, part.type->size);
}

static void add_value(struct Text* text, struct Part part, size_t most_items) {
    const struct Type* type = part.type;
    if (type->kind == kOpaque) {
        add_other(text, type->name);
    } else if (!is_readable(part.address, type->kind == kArray ? 1 : smaller(type->size, kPage))) {
        add_other(text, "invalid");
    } else if (type->kind < kArray ? is_unset(part.address, type->size) : is_copy_of_unset(part)) {
        add(text, "\"u\"");
    } else if (type->kind == kReal) {
        add_real(text, part.address, type->size);
    } else if (is_scalar(type)) {
        add_integer(text, part, 0, 8 * type->size);
    } else if (type->kind == kPointer) {
        add_pointer(text, part, false);
    } else if (type->kind == kReference && is_freed(pointer_at(part.address))) {
        add_other(text, "freed");
    } else if (type->kind == kReference) {
        add_value(text, (struct Part){pointer_at(part.address), type->target}, most_items);
    } else if (type->kind == kArray ? type->target->kind != kCharacter ||
                                          !add_characters(text, part.address, type->count)
                                    : !type->is_library || !add_library_value(text, part)) {
        add_object(text, part, most_items);
    }
}
