// Linked into a switched program of C or C++. explain/switched_build.hpp gives the protocol.

#include "switch.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { kStoppedStatus = 124 };

struct Work {
    int64_t steps;
    int64_t nanoseconds;
};

int judge_edit;

static char* is_changed;
static int64_t steps_left = INT64_MAX;
// A shared mapping, so that it outlives a crash.
static struct Work* profile;
static struct Work* current;
static int64_t since;
static int64_t end;

static int64_t setting(const char* name) {
    const char* text = getenv(name);
    return text != NULL ? strtoll(text, NULL, 10) : 0;
}

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static void open_profile(size_t sites) {
    const size_t size = sites * sizeof *profile;
    const int file = open("support/out/profile", O_RDWR | O_CREAT, 0600);
    if (file < 0 || ftruncate(file, (off_t)size) != 0 ||
        (profile = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)) == MAP_FAILED) {
        _exit(EXIT_FAILURE);
    }
    close(file);
    end = now() + setting("JUDGE_MILLISECONDS") * 1000000;
}

// Ahead of the constructors of the program's globals, which may take steps.
__attribute__((constructor(101))) static void read_settings(void) {
    const size_t sites = (size_t)setting("JUDGE_SITES");
    if (sites == 0) {
        return;
    }
    is_changed = calloc(sites, 1);
    steps_left = setting("JUDGE_STEPS");
    char* rest = getenv("JUDGE_TRIAL");
    if (rest == NULL) {
        open_profile(sites);
        return;
    }
    judge_edit = (int)strtol(rest, &rest, 10);
    while (*rest != '\0') {
        is_changed[strtol(rest, &rest, 10)] = 1;
    }
}

__attribute__((destructor)) static void charge_current_site(void) {
    if (profile != NULL) {
        const int64_t time = now();
        if (current != NULL) {
            current->nanoseconds += time - since;
        }
        since = time;
    }
}

int judge_at(int site) {
    if (profile != NULL) {
        charge_current_site();
        current = &profile[site];
        ++current->steps;
    }
    if (--steps_left < 0 || since > end) {
        _exit(kStoppedStatus);
    }
    return is_changed[site];
}
