// Records what has changed since the last look.

#include <stdio_ext.h>

enum { kInnerFrames = 32, kOuterFrames = 4, kLongestRecord = 1 << 20 };

static struct Text scratch;
// It goes up at each gap. As part of every hash, it has all told anew.
static uint64_t stretch = 1;
static long bytes_read;
static long bytes_written;

static uint64_t hash_of_scratch(void) {
    return hash_of(stretch, scratch.bytes, scratch.size);
}

// Whether its own bytes are all there is to it.
static bool is_flat(const struct Type* type) {
    if (type->kind != kStruct) {
        return is_scalar(type) || (type->kind == kArray && is_flat(type->target));
    }
    for (size_t at = 0; at < type->member_count; ++at) {
        if (!is_flat(type->members[at].type)) {
            return false;
        }
    }
    return true;
}

// Most of a large table stays as it is, and its bytes tell that sooner than its text.
static bool has_same_bytes(struct Object* object) {
    size_t count = 0;
    const struct Part first = run_of(object->part, &count);
    const size_t size =
        first.type != NULL ? smaller(count, object->most_items) * first.type->size : 0;
    if (size == 0 || size > kLargestWholeTable || !is_flat(first.type) ||
        !is_readable(first.address, size)) {
        object->bytes_hash = 0;
        return false;
    }
    // While it was out of sight, other objects may have had the places of its rows.
    const uint64_t former = object->is_back && !is_scalar(first.type) ? 0 : object->bytes_hash;
    const bool may_be_marked = has_zeroed || memchr(first.address, kPoison, size) != NULL;
    object->bytes_hash = hash_of(mixed(mixed(stretch, may_be_marked ? mark_changes : 0), count),
                                 first.address, size);
    return object->bytes_hash == former;
}

static void record_object(struct Object* object) {
    if (has_same_bytes(object)) {
        return;
    }
    const struct Type* type = object->part.type;
    scratch.size = 0;
    struct Items items = {&scratch, "list", .most = object->most_items};
    list_items(&items, object->part);
    const uint64_t former = object->text_hash;
    object->text_hash = mixed(hash_of_scratch(), items.size);
    if (object->text_hash == former) {
        return;
    }
    add_number(&records, "[\"object\",", object->id);
    add_name(&records, ",", items.kind);
    add_name(&records, ",", type->name);
    add_number(&records, ",", items.size);
    add(&records, ",[");
    add_bytes(&records, scratch.bytes, scratch.size);
    add(&records, "],[");
    for (size_t at = 0; at < type->member_count && !type->is_library; ++at) {
        add_name(&records, at == 0 ? "" : ",", type->members[at].name);
    }
    add(&records, "]]\n");
}

static struct Told* told_of(struct Frame* frame, const char* name) {
    for (size_t at = 0; at < frame->told_count; ++at) {
        if (strcmp(frame->told[at].name, name) == 0) {
            return &frame->told[at];
        }
    }
    if (frame->told_count == frame->told_room) {
        frame->told = with_room(frame->told, frame->told_room++, sizeof *frame->told);
    }
    frame->told[frame->told_count] = (struct Told){.name = name};
    return &frame->told[frame->told_count++];
}

static bool has_variable(const struct Scope* scope, const char* name) {
    for (size_t at = 0; at < scope->count; ++at) {
        if (strcmp(scope->variables[at].name, name) == 0) {
            return true;
        }
    }
    return false;
}

// `inner` hides those of its names from `assigned`.
static void record_variables(struct Frame* frame, const char* assigned, const struct Scope* inner) {
    const struct Scope* scope = scope_of(frame);
    for (size_t at = 0; at < scope->count; ++at) {
        const struct Variable* variable = &scope->variables[at];
        const struct Part part = {evaluate(variable->location, frame->base),
                                  sized_in(variable->type, frame->base)};
        if (frame->is_leaving && !is_scalar(part.type)) {
            continue;
        }
        scratch.size = 0;
        if (part.type->kind == kPointer && strcmp(variable->name, "this") == 0) {
            add_pointer(&scratch, part, true);
        } else {
            add_value(&scratch, part, kMostItems);
        }
        struct Told* told = told_of(frame, variable->name);
        const struct Told now = {variable->name, part.address, hash_of_scratch()};
        if (told->hash != now.hash || told->address != now.address ||
            (is_among(now.name, assigned) && (inner == NULL || !has_variable(inner, now.name)))) {
            add_number(&records, "[\"set\",", (size_t)(frame - frames));
            add_name(&records, ",", now.name);
            add(&records, ",");
            add_bytes(&records, scratch.bytes, scratch.size);
            add(&records, "]\n");
        }
        *told = now;
    }
}

static void record_ends_of_scopes(struct Frame* frame) {
    const struct Scope* scope = scope_of(frame);
    size_t kept = 0;
    for (size_t at = 0; at < frame->told_count; ++at) {
        if (has_variable(scope, frame->told[at].name)) {
            frame->told[kept++] = frame->told[at];
        } else {
            add_number(&records, "[\"drop\",", (size_t)(frame - frames));
            add_name(&records, ",", frame->told[at].name);
            add(&records, "]\n");
        }
    }
    frame->told_count = kept;
}

static void record_streams(void) {
    if (__fpending(stdout) != 0) {
        fflush(stdout);
    }
    const long taken = ftell(stdin);
    const long written = lseek(STDOUT_FILENO, 0, SEEK_CUR);
    if (taken > bytes_read || written > bytes_written) {
        bytes_read = taken > bytes_read ? taken : bytes_read;
        bytes_written = written > bytes_written ? written : bytes_written;
        add_number(&records, "[\"io\",", (size_t)bytes_read);
        add_number(&records, ",", (size_t)bytes_written);
        add(&records, "]\n");
    }
}

// `assigned` has the names that the innermost call has just assigned. The calls in the middle of a
// deep stack are looked at only if `is_whole`.
static void record_changes(const char* assigned, bool is_whole) {
    if (scratch.bytes == NULL) {
        scratch = (struct Text){take_memory(kLongestRecord), 0, kLongestRecord};
    }
    ++snapshot;
    reached_count = 0;
    struct Frame* const innermost = &frames[frame_count - 1];
    record_variables(frames, assigned, scope_of(innermost));
    for (struct Frame* frame = frames + 1; frame <= innermost; ++frame) {
        if (!frame->is_leaving &&
            (is_whole || frame - frames <= kOuterFrames || innermost - frame < kInnerFrames)) {
            record_variables(frame, frame == innermost ? assigned : "", NULL);
        }
    }
    for (size_t at = 0; at < reached_count; ++at) {
        record_object(reached[at]);
    }
    record_streams();
}
