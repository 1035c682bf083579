/* The command's flags. One table declares them, for parsing, --help and the man page. */
#ifndef NL_FLAGS_H
#define NL_FLAGS_H

typedef enum nl_command { NL_BATCH = 1, NL_STREAM = 2, NL_DOCTOR = 4 } nl_command;

typedef enum nl_flag {
    NL_FLAG_OUT,
    NL_FLAG_DEPTH,
    NL_FLAG_FROM,
    NL_FLAG_RESUME,
    NL_FLAG_SHARD,
    NL_FLAG_JSON,
    NL_FLAG_FRAME,
    NL_FLAG_FORMAT,
    NL_FLAG_DEPTH_FORMAT,
    NL_FLAG_LAYERS,
    NL_FLAG_THREADS,
    NL_FLAG_JOBS,
    NL_FLAG_COUNT
} nl_flag;

typedef struct nl_flag_entry {
    const char *name;
    const char *value; /* what it takes, or NULL */
    unsigned commands;
    const char *help;
} nl_flag_entry;

extern const nl_flag_entry nl_flag_table[NL_FLAG_COUNT];

/* The layouts of raw frames, under ffmpeg's names for them. */
#define NL_RAW_FORMATS(FORMAT)                                                                                         \
    FORMAT("rgb24", 3, NLHOLO_UINT8)                                                                                   \
    FORMAT("rgba", 4, NLHOLO_UINT8)                                                                                    \
    FORMAT("gray", 1, NLHOLO_UINT8)                                                                                    \
    FORMAT("rgb48le", 3, NLHOLO_UINT16)                                                                                \
    FORMAT("rgba64le", 4, NLHOLO_UINT16)                                                                               \
    FORMAT("gray16le", 1, NLHOLO_UINT16)                                                                               \
    FORMAT("grayf32le", 1, NLHOLO_FLOAT)
#define NL_RAW_FORMAT_NAME(name, channels, type) " " name
#define NL_RAW_FORMAT_NAMES NL_RAW_FORMATS(NL_RAW_FORMAT_NAME)

[[noreturn]] void nl_help_and_exit(void);

#endif
