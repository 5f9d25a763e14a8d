// Included ahead of a switched program of C or C++.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// The number of the edit that is on, or 0.
extern int judge_edit;
// Counts a step, and tells whether the edit changes this site.
int judge_at(int site);

#ifdef __cplusplus
}
#endif
