// The items of arrays, of structs and of libstdc++'s containers. The layout of those is part of its
// binary interface. The program may have wrecked any of them, so each link is checked.

enum {
    kLargestWholeTable = 16 << 10,  // in bytes
    kMostWholeRows = 64,
    kLargestNarrowRow = 32,
    kSideOfLargeTable = 40,
    kMostNodes = 1 << 16,
    kDequeBlock = 512,
    kWord = sizeof(void*),
};

struct Items {
    struct Text* text;
    const char* kind;
    size_t size;
    size_t shown;
    size_t most;
};

static bool is_named(const struct Type* type, const char* names) {
    return type->is_library && is_among(type->name, names);
}

static struct Part member_of(struct Part whole, const char* name) {
    static struct Table found;
    struct Member* member =
        entry_of(&found, (uintptr_t)whole.type, (uintptr_t)name, sizeof *member);
    if (member->type == NULL) {
        *member = member_named(whole.type, name);
        member->type = member->type != NULL ? member->type : &no_type;
    }
    return (struct Part){member->type != &no_type ? whole.address + member->offset : NULL,
                         member->type};
}

static const char* link_of(struct Part whole, const char* name) {
    return pointer_at(member_of(whole, name).address);
}

static struct Type* argument_of(const struct Type* type, size_t number) {
    return type->arguments[number] != NULL ? type->arguments[number] : &no_type;
}

static size_t aligned(size_t offset, const struct Type* type) {
    const size_t alignment = alignment_of(type);
    return (offset + alignment - 1) / alignment * alignment;
}

static void add_item(struct Items* items, struct Part part, size_t most_items) {
    add(items->text, items->shown++ == 0 ? "" : ",");
    add_value(items->text, part, most_items);
}

static void list_run(struct Items* items, struct Part first, size_t count) {
    const struct Type* row = first.type;
    const bool is_large =
        row->kind == kArray || (row->kind == kStruct && is_named(row, " array "))
            ? count * row->size > kLargestWholeTable
            : count > kMostWholeRows && row->kind == kStruct && is_named(row, " vector ");
    items->size = count;
    // Rows of two or three numbers are the items of a queue.
    const bool is_narrow = row->size <= kLargestNarrowRow && !is_named(row, " vector ");
    const size_t most = is_large && !is_narrow ? kSideOfLargeTable : items->most;
    for (size_t at = 0; at < smaller(count, most); ++at) {
        add_item(items, (struct Part){first.address + at * row->size, first.type},
                 is_large ? kSideOfLargeTable : kMostItems);
    }
}

static void list_bits(struct Items* items, const char* bytes, size_t count) {
    items->size = count;
    for (size_t at = 0; at < smaller(count, items->most) && is_readable(bytes + at / 8, 1); ++at) {
        add(items->text, items->shown++ == 0 ? "" : ",");
        add(items->text, (bytes[at / 8] >> (at % 8) & 1) != 0 ? "\"btrue\"" : "\"bfalse\"");
    }
}

// The first item of an array or a vector, and how many there are. Its type is null for all else.
static struct Part run_of(struct Part whole, size_t* count) {
    if (whole.type->kind == kArray) {
        *count = whole.type->count;
        return (struct Part){whole.address, whole.type->target};
    }
    if (strcmp(whole.type->name, "vector") != 0 || !whole.type->is_library ||
        member_of(whole, "_M_start").type->kind != kPointer) {
        return (struct Part){0};
    }
    const struct Part first = {link_of(whole, "_M_start"), argument_of(whole.type, 0)};
    const char* end = link_of(whole, "_M_finish");
    *count = end > first.address && first.type->size != 0 && !is_freed(first.address)
                 ? (size_t)(end - first.address) / first.type->size
                 : 0;
    return first;
}

static void list_deque(struct Items* items, struct Part deque) {
    struct Type* type = argument_of(deque.type, 0);
    const struct Part start = member_of(deque, "_M_start");
    const struct Part finish = member_of(deque, "_M_finish");
    const char* node = link_of(start, "_M_node");
    if (type->size == 0 || !is_readable(node, kWord)) {
        return;
    }
    const size_t per_block = type->size < kDequeBlock ? kDequeBlock / type->size : 1;
    const size_t first =
        (size_t)(link_of(start, "_M_cur") - link_of(start, "_M_first")) / type->size;
    items->size = (size_t)(link_of(finish, "_M_node") - node) / kWord * per_block - first +
                  (size_t)(link_of(finish, "_M_cur") - link_of(finish, "_M_first")) / type->size;
    for (size_t at = first; at < first + smaller(items->size, items->most); ++at) {
        const char* block = pointer_at(node + at / per_block * kWord);
        add_item(items, (struct Part){block + at % per_block * type->size, type}, kMostItems);
    }
}

// A node of a map holds a pair.
static void add_node(struct Items* items, const struct Type* container, const char* node,
                     size_t header) {
    struct Type* key = argument_of(container, 0);
    struct Type* value = strcmp(items->kind, "map") == 0 ? argument_of(container, 1) : NULL;
    if (items->size++ < items->most) {
        const char* start = node + aligned(aligned(header, key), value != NULL ? value : key);
        add_item(items, (struct Part){start, key}, kMostItems);
        if (value != NULL) {
            add_item(items, (struct Part){start + aligned(key->size, value), value}, kMostItems);
        }
    }
}

// Each node starts with its link to the next.
static void list_chain(struct Items* items, struct Part whole, const char* head, size_t header) {
    for (const char* node = pointer_at(head);
         node != head && is_readable(node, header) && items->size < kMostNodes;
         node = pointer_at(node)) {
        add_node(items, whole.type, node, header);
    }
}

// A node starts with its colour, its parent and its two children.
static void list_tree(struct Items* items, struct Part whole, const char* node, size_t depth) {
    if (depth < 64 && items->size < items->most && is_readable(node, 4 * kWord)) {
        list_tree(items, whole, pointer_at(node + 2 * kWord), depth + 1);
        add_node(items, whole.type, node, 4 * kWord);
        list_tree(items, whole, pointer_at(node + 3 * kWord), depth + 1);
    }
}

static void list_members(struct Items* items, struct Part whole, bool is_reversed) {
    const size_t count = whole.type->member_count;
    items->size = count;
    for (size_t at = 0; at < count; ++at) {
        const struct Member* member = &whole.type->members[is_reversed ? count - 1 - at : at];
        const struct Part part = {whole.address + member->offset, member->type};
        if (member->bits == 0 || !is_readable(part.address, member->type->size)) {
            add_item(items, part, kMostItems);
        } else {
            add(items->text, items->shown++ == 0 ? "" : ",");
            add_integer(items->text, part, member->first_bit, member->bits);
        }
    }
}

static void list_items(struct Items* items, struct Part whole) {
    const struct Type* type = whole.type;
    size_t count = 0;
    const struct Part first = run_of(whole, &count);
    if (first.type != NULL) {
        list_run(items, first, count);
    } else if (!type->is_library || is_named(type, " pair tuple ")) {
        items->kind = type->is_library ? "tuple" : "record";
        list_members(items, whole, is_named(type, " tuple "));
    } else if (is_named(type, " queue priority_queue stack array ")) {
        const bool is_array = is_named(type, " array ");
        const struct Part inner = member_of(whole, is_array ? "_M_elems" : "c");
        inner.type->kind != kOpaque ? list_items(items, inner) : (void)0;
        items->kind = is_array ? "list" : is_named(type, " stack ") ? "stack" : "queue";
    } else if (is_named(type, " vector ")) {
        const struct Part finish = member_of(whole, "_M_finish");
        const char* start = link_of(member_of(whole, "_M_start"), "_M_p");
        list_bits(items, start,
                  8 * (size_t)(link_of(finish, "_M_p") - start) +
                      (uint32_t)(uintptr_t)link_of(finish, "_M_offset"));
    } else if (is_named(type, " bitset ")) {
        list_bits(items, whole.address,
                  strtoul(strchr(dwarf_diename((Dwarf_Die*)&type->die), '<') + 1, NULL, 10));
    } else if (is_named(type, " deque ")) {
        items->kind = "queue";
        list_deque(items, whole);
    } else if (is_named(type, " list forward_list ")) {
        items->kind = "queue";
        list_chain(items, whole, whole.address, is_named(type, " list ") ? 2 * kWord : kWord);
    } else if (starts_with(type->name, "unordered")) {
        items->kind = strstr(type->name, "map") != NULL ? "map" : "set";
        list_chain(items, whole, member_of(whole, "_M_before_begin").address, kWord);
    } else {
        items->kind = strstr(type->name, "map") != NULL ? "map" : "set";
        list_tree(items, whole, link_of(whole, "_M_parent"), 0);
        count = (uintptr_t)link_of(whole, "_M_node_count");
        items->size = items->size < items->most || count < items->size ? items->size : count;
    }
}

// False for a container, which is an object.
static bool add_library_value(struct Text* text, struct Part part) {
    const struct Type* type = part.type;
    if (is_named(type,
                 " vector pair tuple array queue priority_queue stack deque list forward_list set"
                 " multiset map multimap unordered_set unordered_multiset unordered_map"
                 " unordered_multimap bitset ")) {
        return false;
    }
    if (is_named(type, " basic_string basic_string_view ") &&
        argument_of(type, 0)->kind == kCharacter) {
        const bool is_view = is_named(type, " basic_string_view ");
        const char* start = link_of(part, is_view ? "_M_str" : "_M_p");
        const size_t size = (uintptr_t)link_of(part, is_view ? "_M_len" : "_M_string_length");
        size == 0 || is_readable(start, smaller(size, kMostCharacters))
            ? add_text(text, start, size)
            : add(text, "\"u\"");
    } else if (is_named(type, " unique_ptr shared_ptr weak_ptr ")) {
        // A shared one points into a block that starts with its counts.
        const char* address =
            is_named(type, " unique_ptr ") ? pointer_at(part.address) : link_of(part, "_M_ptr");
        const struct Part pointee = {address, argument_of(type, 0)};
        address == NULL ? add(text, "\"z\"")
        : pointee.type->kind == kArray
            ? add_pointer(text,
                          (struct Part){part.address,
                                        &(struct Type){kPointer, .target = pointee.type->target}},
                          false)
            : add_pointee(text, pointee);
    } else if (is_named(type, " optional ")) {
        const char* engaged = member_of(part, "_M_engaged").address;
        engaged != NULL&&* engaged == 1
            ? add_value(text, (struct Part){part.address, argument_of(type, 0)}, kMostItems)
            : add(text, "\"xnullopt\"");
    } else {
        add_other(text, strstr(type->name, "terator") != NULL ? "iterator"
                        : starts_with(type->name, "basic_")   ? type->name + strlen("basic_")
                                                              : type->name);
    }
    return true;
}
