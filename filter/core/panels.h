/* The named panels. Their figures come from other projects' code, not from data sheets. */
#ifndef NL_PANELS_H
#define NL_PANELS_H

/* Name, size, pitch and bits. One bit means micromirrors. */
#define NL_PANELS(PANEL)                                                                                               \
    PANEL("pluto", "1920x1080", "8um", 8)                                                                              \
    PANEL("leto", "1920x1080", "6.4um", 8)                                                                             \
    PANEL("gaea", "4160x2464", "3.74um", 8)                                                                            \
    PANEL("x15213", "1272x1024", "12.5um", 8)                                                                          \
    PANEL("dlp9500", "1920x1080", "10.8um", 1)

#define NL_PANEL_CHOICE(name, size, pitch, bits) "|" name
#define NL_PANEL_CHOICES (&NL_PANELS(NL_PANEL_CHOICE)[1])

#endif
