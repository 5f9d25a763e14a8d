// spawn FOLDER COUNT COMMAND...: runs the command on FOLDER/0.in, FOLDER/1.in and so on, with no
// sandbox, limit or comparison. The output goes to a memory file, so that no disk slows it.
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static void run(char** command, const char* input) {
    const int output = memfd_create("output", MFD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input, O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    pid_t child;
    int status;
    if (output < 0 || posix_spawnp(&child, command[0], &actions, NULL, command, environ) != 0 ||
        waitpid(child, &status, 0) != child || status != 0) {
        errx(1, "%s failed on %s", command[0], input);
    }
    posix_spawn_file_actions_destroy(&actions);
    close(output);
}

int main(int argc, char** argv) {
    if (argc < 4) {
        errx(2, "usage: spawn FOLDER COUNT COMMAND...");
    }
    const int count = atoi(argv[2]);
    for (int test = 0; test < count; ++test) {
        char input[PATH_MAX];
        snprintf(input, sizeof input, "%s/%d.in", argv[1], test);
        run(argv + 3, input);
    }
}
