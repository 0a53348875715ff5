#pragma once

#include <glib.h>

/* Writes a file beside @path and renames it into place, so that a crash or a full disk leaves the
 * old one whole. A symbolic link is followed, and the file's permissions are kept. The error gives
 * the cause and the remedy, without the file's name. */
gboolean pf_output_replace (const char *path, GBytes *bytes, GError **error);
