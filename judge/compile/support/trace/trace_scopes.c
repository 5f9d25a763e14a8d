// Which variables there are at a place in the program, and the calls in progress.

#include <fcntl.h>

enum { kMaxCallDepth = 5000, kLongestPath = 4096 };

struct Variable {
    const char* name;
    struct Type* type;
    struct Location location;
};

struct Scope {
    const char* function;
    bool has_result;
    struct Variable* variables;
    size_t count;
};

// What was last recorded of a variable.
struct Told {
    const char* name;
    const char* address;
    uint64_t hash;
};

struct Frame {
    const char* base;  // what DWARF calls the canonical frame address
    uintptr_t code;    // of its latest hook
    int position;
    const char* assigned;
    int site;  // these three of its latest step
    int file;
    int line;
    size_t depth;  // among all calls, the library's too
    int exceptions;
    bool is_at_end;
    bool is_leaving;  // its variables may have been destroyed since its latest hook
    struct Told* told;
    size_t told_count;
    size_t told_room;
};

// The first stands for the globals.
static struct Frame frames[kMaxCallDepth + 2];
static size_t frame_count = 1;

static FILE* program_file;
static struct Table own_paths;
static struct Table scopes;
static struct Scope globals;
static Dwarf_Die* functions;
static size_t function_count;

// One of a name hides an earlier one.
static void add_variable(struct Scope* scope, Dwarf_Die* die) {
    const struct Variable variable = {dwarf_diename(die), type_of(die),
                                      location_in(die, DW_AT_location)};
    if (variable.name == NULL || variable.location.count == 0 || starts_with(variable.name, "__") ||
        starts_with(variable.name, "judge_")) {
        return;
    }
    // A lambda is no more a variable than a function is.
    const struct Type* type =
        variable.type->kind == kReference ? variable.type->target : variable.type;
    if (type->kind == kStruct &&
        (type->is_library
             ? strcmp(type->name, "function") == 0
             : !dwarf_hasattr((Dwarf_Die*)&type->die, DW_AT_decl_line) ||
                   (type->member_count != 0 && starts_with(type->members->name, "__")) ||
                   (type->member_count == 0 && *type->name == '\0'))) {
        return;
    }
    size_t at = 0;
    while (at < scope->count && strcmp(scope->variables[at].name, variable.name) != 0) {
        ++at;
    }
    if (at == scope->count) {
        scope->variables = with_room(scope->variables, scope->count++, sizeof variable);
    }
    scope->variables[at] = variable;
}

static bool is_students(Dwarf_Die* die) {
    const char* path = local_path_of(die);
    return path != NULL && find_entry(&own_paths, hash_of(0, path, strlen(path)), 0) != NULL;
}

static void index_children(Dwarf_Die* parent, bool is_global) {
    Dwarf_Die die;
    for (int end = dwarf_child(parent, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
        const int tag = dwarf_tag(&die);
        if (tag == DW_TAG_subprogram && dwarf_hasattr(&die, DW_AT_low_pc)) {
            functions = with_room(functions, function_count, sizeof die);
            functions[function_count++] = die;
        } else if (tag == DW_TAG_variable && is_global && dwarf_hasattr(&die, DW_AT_location) &&
                   is_students(&die)) {
            add_variable(&globals, &die);
        }
        index_children(&die, is_global && tag == DW_TAG_namespace);
    }
}

// Before the program can change its folder, or its files.
static void open_program(void) {
    program_file = fopen("support/program", "rbe");
    FILE* paths = fopen("support/files", "re");
    char path[kLongestPath];
    while (paths != NULL && fgets(path, sizeof path, paths) != NULL) {
        const char* plain = starts_with(path, "./") ? path + 2 : path;
        entry_of(&own_paths, hash_of(0, plain, strcspn(plain, "\n")), 0, 1);
    }
    if (paths != NULL) {
        fclose(paths);
    }
}

static void index_program(void) {
    Dwarf* program = program_file != NULL ? dwarf_begin(fileno(program_file), DWARF_C_READ) : NULL;
    program_file = NULL;
    Dwarf_CU* unit = NULL;
    Dwarf_Die die;
    while (program != NULL && dwarf_get_units(program, unit, &unit, NULL, NULL, &die, NULL) == 0) {
        index_children(&die, true);
    }
}

// Those that are declared above the position.
static void add_variables_of(Dwarf_Die* block, const struct Frame* frame, struct Scope* scope) {
    for (int pass = 0; pass < 2; ++pass) {
        Dwarf_Die die;
        for (int end = dwarf_child(block, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
            const int tag = dwarf_tag(&die);
            if (pass == 1 && tag == DW_TAG_lexical_block && dwarf_haspc(&die, frame->code) == 1) {
                add_variables_of(&die, frame, scope);
            } else if (pass == 0 && (tag == DW_TAG_formal_parameter ||
                                     (tag == DW_TAG_variable && number_in(&die, DW_AT_decl_line) <
                                                                    (size_t)frame->position))) {
                add_variable(scope, &die);
            }
        }
    }
}

static const struct Scope* scope_of(const struct Frame* frame) {
    index_program();
    if (frame == frames) {
        return &globals;
    }
    struct Scope* scope = entry_of(&scopes, frame->code, 0, sizeof *scope);
    for (size_t at = 0; at < function_count && scope->function == NULL; ++at) {
        Dwarf_Die* function = &functions[at];
        if (dwarf_haspc(function, frame->code) == 1) {
            scope->function = plain_name_of(function);
            if (starts_with(scope->function, "operator()") &&
                dwarf_hasattr_integrate(function, DW_AT_artificial)) {
                scope->function = "lambda";
            }
            scope->has_result = type_of(function) != &no_type;
            add_variables_of(function, frame, scope);
        }
    }
    scope->function = scope->function != NULL ? scope->function : "?";
    return scope;
}

// A part of a variable.
struct Part {
    const char* address;
    struct Type* type;  // null if there is none
};

static bool holds(struct Part part, const char* address) {
    return part.address != NULL && address >= part.address &&
           (size_t)(address - part.address) < part.type->size;
}

// The item or member that holds the address. Its name is added to `name`.
static struct Part part_within(struct Part whole, const char* address, struct Text* name) {
    const struct Type* type = whole.type;
    if (type->kind == kArray) {
        const size_t index = (size_t)(address - whole.address) / type->target->size;
        add_number(name, "[", index);
        add(name, "]");
        return (struct Part){whole.address + index * type->target->size, type->target};
    }
    for (size_t at = 0; at < type->member_count; ++at) {
        const struct Member* member = &type->members[at];
        const struct Part part = {whole.address + member->offset, member->type};
        if (member->bits == 0 && holds(part, address)) {
            // The library's own names mean nothing to a student: std::array has one.
            if (!type->is_library || *member->name != '_') {
                add(name, ".");
                add(name, member->name);
            }
            return part;
        }
    }
    return (struct Part){0};
}

// What a pointer leads to, if the block or the struct there is known.
static struct Part pointee_of(struct Part pointer) {
    const char* address = pointer_at(pointer.address);
    struct Type* target = pointer.type->target;
    const struct Block* block = block_at(address);
    if (block != NULL && block->state == kLive && target->size != 0 &&
        block->size >= (target->kind == kStruct ? 2 : 1) * target->size) {
        return (struct Part){address, array_of(target, block->size / target->size)};
    }
    return (struct Part){target->kind == kStruct ? address : NULL, target};
}

// The variable that holds the address, or else what a variable points to. It starts `name`.
static struct Part variable_holding(const char* address, bool follows_pointers, struct Text* name) {
    for (size_t count = frame_count; count > 0; --count) {
        const struct Frame* frame = &frames[count - 1];
        const bool is_elsewhere =
            count > 1 && count < frame_count && (address < frame[1].base || address >= frame->base);
        const struct Scope* scope = frame->is_leaving || is_elsewhere ? NULL : scope_of(frame);
        for (size_t at = 0; scope != NULL && at < scope->count; ++at) {
            const struct Variable* variable = &scope->variables[at];
            struct Part part = {evaluate(variable->location, frame->base),
                                sized_in(variable->type, frame->base)};
            if (follows_pointers && part.type->kind == kPointer) {
                part = pointee_of(part);
            }
            if (holds(part, address)) {
                add(name, variable->name);
                return part;
            }
        }
    }
    return (struct Part){0};
}
