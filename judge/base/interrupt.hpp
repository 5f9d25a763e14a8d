#pragma once

namespace judge {

// From here on SIGINT, SIGTERM and SIGHUP make every wait throw Interrupted, so that destructors
// clean up before the process ends.
void catch_interrupts();

// The signal that was caught, or 0.
int interrupting_signal();
void throw_if_interrupted();

// Becomes readable, and stays so, once a signal was caught.
int interrupt_fd();

// Throws Interrupted if a signal comes first.
void wait_until_readable(int fd);

}  // namespace judge
