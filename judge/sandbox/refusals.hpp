#pragma once

#include <sys/syscall.h>

#include "sandbox/request.hpp"

namespace judge::sandbox {

struct RefusedCall {
    long number;
    Refusal purpose;
    bool always;  // if not, filter.cpp says when
};

// The filter hands these to the supervisor, which notes the purpose and fails the call with EPERM.
// Calls that are neither here nor allowed fail with ENOSYS.
constexpr RefusedCall kRefusedCalls[] = {
#ifdef SYS_fork
    {SYS_fork, Refusal::kProcess, false},
    {SYS_vfork, Refusal::kProcess, false},
#endif
    {SYS_clone, Refusal::kProcess, false},
    {SYS_socket, Refusal::kNetwork, true},
    {SYS_kill, Refusal::kSignal, false},
    {SYS_tgkill, Refusal::kSignal, false},
    {SYS_tkill, Refusal::kSignal, true},
    {SYS_rt_sigqueueinfo, Refusal::kSignal, true},
    {SYS_rt_tgsigqueueinfo, Refusal::kSignal, true},
    {SYS_ptrace, Refusal::kTrace, true},
    {SYS_process_vm_readv, Refusal::kTrace, true},
    {SYS_process_vm_writev, Refusal::kTrace, true},
    {SYS_mmap, Refusal::kSharedMemory, false},
    {SYS_memfd_create, Refusal::kSharedMemory, true},
    {SYS_shmget, Refusal::kSharedMemory, true},
    {SYS_msgget, Refusal::kSharedMemory, true},
    {SYS_semget, Refusal::kSharedMemory, true},
    {SYS_mq_open, Refusal::kSharedMemory, true},
    {SYS_mount, Refusal::kPrivilege, true},
    {SYS_unshare, Refusal::kPrivilege, true},
    {SYS_setns, Refusal::kPrivilege, true},
    {SYS_chroot, Refusal::kPrivilege, true},
};

}  // namespace judge::sandbox
