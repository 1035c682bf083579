/* slm: as a coder module, for commands in which no filter has made it known. */
#include "magick/core.h"
#include "magick/slm.h"

size_t RegisterSLMImage(void);
void UnregisterSLMImage(void);

size_t RegisterSLMImage(void)
{
    nl_slm_register();
    return MagickImageCoderSignature;
}

void UnregisterSLMImage(void)
{
    UnregisterMagickInfo("SLM");
}
