/* What a list of images is to be read as. */
#ifndef NL_MAGICK_LIST_REQUEST_H
#define NL_MAGICK_LIST_REQUEST_H

typedef enum nl_list_kind {
    NL_LIST_IMAGES,         /* each a scene */
    NL_LIST_LAYERS,         /* one scene */
    NL_LIST_RGBD,           /* each image followed by its depth map, or EXR files that hold both */
    NL_LIST_DATA,           /* depth maps or flatness images, which no colour conversion may touch */
    NL_LIST_DEPTH_CHANNELS, /* the same, but only from an EXR's depth channel */
    NL_LIST_HOLOGRAMS,
} nl_list_kind;

/* Of an image as it is stored. */
typedef struct nl_image_geometry {
    int width, height;
    int orientation; /* Exif's, from 1 to 8; 0 for none */
} nl_image_geometry;

typedef struct nl_list_request {
    nl_list_kind kind;
    nl_image_geometry image; /* that a depth map belongs to; zeros for none */
} nl_list_request;

#endif
