#pragma once

// A browser cannot be told to choose a file again. So the file of a form that comes back, refused
// or to be confirmed, is kept for an hour, and the form names it in the field "kept_file".

#include "web/request_context.hpp"

namespace judge::web {

// That of the field "file", or else the kept one. Without either, its name is empty. Throws a
// UserError if it is kept no longer.
FormField sent_file(const RequestContext& context);

// Keeps the form's file. The data of the template "kept_file"; false if there is no file.
Json keep_file(const RequestContext& context);

// The same two for the field "files". The form names each kept one in a field "kept-TOKEN", and
// they join those that are chosen anew, unless one of these has the same name.
std::vector<FormField> sent_files(const RequestContext& context);
Json keep_files(const RequestContext& context);

}  // namespace judge::web
