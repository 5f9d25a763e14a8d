#pragma once

// Sends the messages of protocol.hpp, blobs included, over a SOCK_SEQPACKET socket. Header-only,
// because the supervisor uses it too.

#include <sys/socket.h>

#include <cstring>
#include <optional>
#include <stdexcept>
#include <type_traits>

#include "sandbox/protocol.hpp"

namespace judge::sandbox {
namespace wire {

constexpr size_t kMaxMessageSize = 192 * kKiB;
constexpr size_t kMaxDescriptors = 253;

template <typename Value>
concept Plain = std::is_trivially_copyable_v<Value>;

struct Writer {
    std::string bytes;
    std::vector<int> descriptors;

    void operator()(auto&... values) { (put(values), ...); }

    template <Plain Value>
    void put(const Value& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    void put(std::string& text) {
        put(text.size());
        bytes += text;
    }
    void put(Blob& blob) {
        put(blob.size());
        if (!blob.empty()) {
            descriptors.push_back(blob.fd());
        }
    }
    void put(SharedFd& file) {
        put(file != nullptr);
        if (file) {
            descriptors.push_back(file->get());
        }
    }
    void put(NamedBlob& file) { (*this)(file.name, file.content); }
    void put(VisiblePath& path) { path.fields(*this); }
    template <typename Item>
    void put(std::vector<Item>& items) {
        put(items.size());
        for (Item& item : items) {
            put(item);
        }
    }
};

struct Reader {
    std::string_view bytes;
    std::vector<UniqueFd> descriptors;
    size_t descriptors_taken = 0;

    void operator()(auto&... values) { (get(values), ...); }

    std::string_view take(size_t size) {
        if (size > bytes.size()) {
            throw std::runtime_error("a message between judge and supervisor was cut short");
        }
        return std::exchange(bytes, bytes.substr(size)).substr(0, size);
    }
    size_t take_size() {
        size_t size = 0;
        get(size);
        return size;
    }
    template <Plain Value>
    void get(Value& value) {
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
    }
    void get(std::string& text) { text = take(take_size()); }
    void get(Blob& blob) {
        Bytes size = 0;
        get(size);
        if (size != 0) {
            blob = Blob(std::move(descriptors.at(descriptors_taken++)), size);
        }
    }
    void get(SharedFd& file) {
        bool is_sent = false;
        get(is_sent);
        if (is_sent) {
            file = std::make_shared<UniqueFd>(std::move(descriptors.at(descriptors_taken++)));
        }
    }
    void get(NamedBlob& file) { (*this)(file.name, file.content); }
    void get(VisiblePath& path) { path.fields(*this); }
    template <typename Item>
    void get(std::vector<Item>& items) {
        items.resize(take_size());
        for (Item& item : items) {
            get(item);
        }
    }
};

struct Envelope {
    explicit Envelope(std::span<char> bytes) : data{bytes.data(), bytes.size()} {
        header.msg_iov = &data;
        header.msg_iovlen = 1;
        header.msg_control = control;
        header.msg_controllen = sizeof control;
    }
    Envelope(const Envelope&) = delete;

    iovec data;
    alignas(cmsghdr) char control[CMSG_SPACE(kMaxDescriptors * sizeof(int))] = {};
    msghdr header{};
};

}  // namespace wire

struct SocketPair {
    SocketPair() {
        int ends[2];
        checked(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends), "make a socket");
        ours = UniqueFd(ends[0]);
        theirs = UniqueFd(ends[1]);
    }

    UniqueFd ours;
    UniqueFd theirs;
};

template <typename Message>
void send_message(int socket, Message message) {
    wire::Writer writer;
    message.fields(writer);
    if (writer.descriptors.size() > wire::kMaxDescriptors ||
        writer.bytes.size() > wire::kMaxMessageSize) {
        throw std::runtime_error("too many files for one run in the sandbox");
    }
    wire::Envelope envelope(writer.bytes);
    const size_t size = writer.descriptors.size() * sizeof(int);
    cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
    envelope.header.msg_controllen = size == 0 ? 0 : CMSG_SPACE(size);
    if (size != 0) {
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        rights->cmsg_len = CMSG_LEN(size);
        std::memcpy(CMSG_DATA(rights), writer.descriptors.data(), size);
    }
    checked(TEMP_FAILURE_RETRY(::sendmsg(socket, &envelope.header, MSG_NOSIGNAL)),
            "talk to the supervisor");
}

// Empty if the other end has gone.
template <typename Message>
std::optional<Message> receive_message(int socket) {
    // Left uninitialised, so that only the pages in use count as the supervisor's memory.
    thread_local const auto buffer = std::make_unique_for_overwrite<char[]>(wire::kMaxMessageSize);
    wire::Envelope envelope({buffer.get(), wire::kMaxMessageSize});
    const ssize_t size = TEMP_FAILURE_RETRY(::recvmsg(socket, &envelope.header, MSG_CMSG_CLOEXEC));
    if (size <= 0) {
        return std::nullopt;
    }
    wire::Reader reader{.bytes = {buffer.get(), static_cast<size_t>(size)}};
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header)) {
        for (size_t at = 0; CMSG_LEN(at) < rights->cmsg_len; at += sizeof(int)) {
            int fd = -1;
            std::memcpy(&fd, CMSG_DATA(rights) + at, sizeof fd);
            reader.descriptors.emplace_back(fd);
        }
    }
    if ((envelope.header.msg_flags & MSG_CTRUNC) != 0) {
        throw std::runtime_error("too many open files; raise `ulimit -n`");
    }
    Message message;
    message.fields(reader);
    return message;
}

}  // namespace judge::sandbox
