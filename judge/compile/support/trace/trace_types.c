// The program's types, from its debug information.

#include <dwarf.h>
#include <elfutils/libdw.h>

enum TypeKind {
    kOpaque,
    kSigned,
    kUnsigned,
    kCharacter,
    kTruth,
    kReal,
    kEnumeration,
    kPointer,
    kReference,
    kArray,
    kStruct,
};

struct Member {
    const char* name;
    struct Type* type;
    size_t offset;
    size_t first_bit;  // these two for a bit field
    size_t bits;
};

// Where a value is, as a DWARF expression.
struct Location {
    Dwarf_Op* operations;
    size_t count;
};

struct Type {
    enum TypeKind kind;
    const char* name;  // with no template arguments
    uint64_t key;      // the same in each unit of the program
    size_t size;
    struct Type* target;  // of a pointer, a reference, an array or an enumeration
    size_t count;
    struct Location last_index;  // of an array whose length is known only as it runs
    struct Member* members;      // with those of its bases
    size_t member_count;
    struct Type* arguments[2];  // of its template
    bool is_library;
    Dwarf_Die die;
};

static struct Table known_types;
static struct Table array_types;
static struct Type no_type = {.name = "void"};

static bool is_scalar(const struct Type* type) {
    return type->kind != kOpaque && type->kind < kPointer;
}

static size_t number_in(Dwarf_Die* die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    return dwarf_formudata(dwarf_attr_integrate(die, name, &attribute), &number) == 0 ? number : 0;
}

static struct Location location_in(Dwarf_Die* die, unsigned name) {
    Dwarf_Attribute attribute;
    struct Location location = {0};
    if (dwarf_attr(die, name, &attribute) == NULL || attribute.form != DW_FORM_exprloc ||
        dwarf_getlocation(&attribute, &location.operations, &location.count) != 0) {
        location.count = 0;
    }
    return location;
}

// An unoptimised build needs only these operations. Null if there is another.
static const char* evaluate(struct Location location, const char* frame) {
    uintptr_t value = 0;
    for (const Dwarf_Op* op = location.operations; op < location.operations + location.count;
         ++op) {
        if (op->atom == DW_OP_fbreg || op->atom == DW_OP_addr) {
            value = op->number + (op->atom == DW_OP_fbreg ? (uintptr_t)frame : 0);
        } else if (op->atom == DW_OP_deref) {
            value = (uintptr_t)pointer_at((const char*)value);  // NOLINT(performance-no-int-to-ptr)
        } else if (op->atom == DW_OP_plus_uconst) {
            value += op->number;
        } else {
            return NULL;
        }
    }
    return (const char*)value;  // NOLINT(performance-no-int-to-ptr)
}

// In the folder of the build. Null for a file of the system's.
static const char* local_path_of(Dwarf_Die* die) {
    Dwarf_Die unit;
    Dwarf_Attribute attribute;
    const char* folder = dwarf_formstring(
        dwarf_attr(dwarf_diecu(die, &unit, NULL, NULL), DW_AT_comp_dir, &attribute));
    const char* path = dwarf_decl_file(die);
    if (path != NULL && folder != NULL && starts_with(path, folder)) {
        path += strlen(folder) + 1;
    }
    while (path != NULL && starts_with(path, "./")) {
        path += 2;
    }
    return path != NULL && *path != '/' ? path : NULL;
}

static const char* plain_name_of(Dwarf_Die* die) {
    const char* name = dwarf_diename(die);
    if (name == NULL || starts_with(name, "operator")) {
        return name != NULL ? name : "";
    }
    const size_t size = strcspn(name, "<");
    return memcpy(take_memory(size + 1), name, size);
}

static struct Type* array_of(struct Type* item, size_t count) {
    struct Type* array = entry_of(&array_types, (uintptr_t)item, count, sizeof *array);
    *array = (struct Type){
        kArray,         "array",       mixed(item->key, count + 1), item->size * count,
        .target = item, .count = count};
    return array;
}

static struct Type* type_of(Dwarf_Die* owner);

static struct Type* with_dimensions(struct Type* item, Dwarf_Die range) {
    Dwarf_Die next;
    item = dwarf_siblingof(&range, &next) == 0 ? with_dimensions(item, next) : item;
    struct Type* array = take_memory(sizeof *array);
    *array = *array_of(item, dwarf_hasattr(&range, DW_AT_upper_bound)
                                 ? number_in(&range, DW_AT_upper_bound) + 1
                                 : number_in(&range, DW_AT_count));
    array->last_index = location_in(&range, DW_AT_upper_bound);
    return array;
}

static void add_member(struct Type* type, struct Member member) {
    type->members = with_room(type->members, type->member_count, sizeof member);
    type->members[type->member_count++] = member;
}

static void read_members(struct Type* type) {
    size_t arguments = 0;
    Dwarf_Die child;
    for (int end = dwarf_child(&type->die, &child); end == 0;
         end = dwarf_siblingof(&child, &child)) {
        const int tag = dwarf_tag(&child);
        const size_t offset = number_in(&child, DW_AT_data_member_location);
        const char* name = dwarf_diename(&child);
        if (tag == DW_TAG_template_type_parameter && arguments < 2) {
            type->arguments[arguments++] = type_of(&child);
        } else if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) ||
                   dwarf_hasattr(&child, DW_AT_artificial) ||
                   dwarf_hasattr(&child, DW_AT_declaration) ||
                   dwarf_hasattr(&child, DW_AT_virtuality)) {
            continue;
        } else if (name != NULL) {
            const size_t bit = number_in(&child, DW_AT_data_bit_offset);
            add_member(type, (struct Member){name, type_of(&child), offset + bit / 8, bit % 8,
                                             number_in(&child, DW_AT_bit_size)});
        } else if (type_of(&child)->is_library && !type->is_library) {
            add_member(type, (struct Member){type_of(&child)->name, type_of(&child), offset, 0, 0});
        } else {
            const struct Type* part = type_of(&child);
            for (size_t at = 0; at < part->member_count; ++at) {
                add_member(type, part->members[at]);
                type->members[type->member_count - 1].offset += offset;
            }
        }
    }
}

static enum TypeKind kind_of_base(const struct Type* type, size_t encoding) {
    switch (encoding) {
        case DW_ATE_boolean:
            return kTruth;
        case DW_ATE_float:
            return kReal;
        case DW_ATE_signed:
        case DW_ATE_signed_char:
            return strcmp(type->name, "char") == 0 ? kCharacter : kSigned;
        case DW_ATE_complex_float:
            return kOpaque;
        default:
            return strcmp(type->name, "char") == 0 ? kCharacter : kUnsigned;
    }
}

static struct Type* type_of(Dwarf_Die* owner) {
    Dwarf_Attribute attribute;
    Dwarf_Die named;
    Dwarf_Die die;
    if (dwarf_formref_die(dwarf_attr_integrate(owner, DW_AT_type, &attribute), &named) == NULL ||
        dwarf_peel_type(&named, &die) != 0) {
        return &no_type;
    }
    struct Type* type = entry_of(&known_types, dwarf_dieoffset(&die), 0, sizeof *type);
    if (type->name != NULL) {
        return type;
    }
    const char* whole_name = dwarf_diename(&die) != NULL ? dwarf_diename(&die) : "";
    type->die = die;
    type->name = plain_name_of(*whole_name != '\0' ? &die : &named);
    type->size = number_in(&die, DW_AT_byte_size);
    type->key = hash_of(type->size, whole_name, strlen(whole_name));
    const int tag = dwarf_tag(&die);
    Dwarf_Die range;
    if (tag == DW_TAG_base_type) {
        type->kind = kind_of_base(type, number_in(&die, DW_AT_encoding));
    } else if (tag == DW_TAG_array_type && dwarf_child(&die, &range) == 0) {
        *type = *with_dimensions(type_of(&die), range);
    } else if (tag == DW_TAG_structure_type || tag == DW_TAG_class_type ||
               tag == DW_TAG_union_type) {
        type->kind = dwarf_hasattr(&die, DW_AT_declaration) ? kOpaque : kStruct;
        type->is_library = local_path_of(&die) == NULL;
        read_members(type);
    } else if (tag == DW_TAG_enumeration_type || tag == DW_TAG_pointer_type ||
               tag == DW_TAG_reference_type || tag == DW_TAG_rvalue_reference_type) {
        type->kind = tag == DW_TAG_enumeration_type ? kEnumeration
                     : tag == DW_TAG_pointer_type   ? kPointer
                                                    : kReference;
        type->target = type_of(&die);
    }
    return type;
}

// With the lengths that its arrays have in this call.
static struct Type* sized_in(struct Type* type, const char* frame) {
    if (type->kind != kArray && type->kind != kPointer && type->kind != kReference) {
        return type;
    }
    struct Type* target = sized_in(type->target, frame);
    if (type->last_index.count != 0) {
        return array_of(target, (uintptr_t)evaluate(type->last_index, frame) + 1);
    }
    if (target == type->target || type->kind == kArray) {
        return target == type->target ? type : array_of(target, type->count);
    }
    struct Type* sized = entry_of(&known_types, (uintptr_t)target, type->kind, sizeof *sized);
    *sized = *type;
    sized->target = target;
    return sized;
}

// At any depth, the nearest first. Its type is null if there is none.
static struct Member member_named(const struct Type* type, const char* name) {
    for (size_t at = 0; at < type->member_count; ++at) {
        if (strcmp(type->members[at].name, name) == 0) {
            return type->members[at];
        }
    }
    struct Member found = {0};
    for (size_t at = 0; at < type->member_count && found.type == NULL; ++at) {
        found = member_named(type->members[at].type, name);
        found.offset += type->members[at].offset;
    }
    return found;
}

static size_t alignment_of(const struct Type* type) {
    if (type->kind == kArray) {
        return alignment_of(type->target);
    }
    size_t most = type->kind == kStruct || type->size == 0 ? 1 : type->size;
    if (type->kind == kStruct && dwarf_hasattr((Dwarf_Die*)&type->die, DW_AT_containing_type)) {
        most = sizeof(void*);
    }
    for (size_t at = 0; at < type->member_count; ++at) {
        const size_t own = alignment_of(type->members[at].type);
        most = own > most ? own : most;
    }
    return most;
}
