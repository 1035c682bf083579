/* Keeps the library usable in the child of a fork(), as Python's multiprocessing creates. */
#ifndef NL_FORK_H
#define NL_FORK_H

/* Records that this process has initialised CUDA. */
void nl_note_cuda_use(void);

/* Whether an ancestor initialised CUDA before it forked. No CUDA call is valid in such a process. */
bool nl_is_cuda_inherited(void);

#endif
