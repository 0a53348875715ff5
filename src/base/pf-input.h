/* Reading the files that users bring. */
#pragma once

#include <gio/gio.h>
#include <stdint.h>

#define PF_MAX_FILE_BYTES ((gsize) 256 << 20)

/* A regular file of at most PF_MAX_FILE_BYTES. Errors start with its name. */
GBytes *pf_input_read (const char *path, GError **error);

/* Unpacks zlib or gzip data, and stops with an error as soon as it passes @max_bytes. */
GBytes *pf_input_inflate (GBytes *packed, GZlibCompressorFormat format, gsize max_bytes,
                          GError **error);

/* The bytes after any UTF-8 byte-order mark. Borrowed, and not terminated. */
const char *pf_input_text (GBytes *bytes, gsize *length);
