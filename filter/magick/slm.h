/* The output format slm:, which is the library's PNG writer. */
#ifndef NL_MAGICK_SLM_H
#define NL_MAGICK_SLM_H

/* The calling module has to stay loaded from then on. */
void nl_slm_register(void);

#endif
