/* Bad input is a GError that names the place and the remedy; an assertion means a bug. */
#pragma once

#include <glib.h>

#define PF_ERROR (pf_error_quark ())

typedef enum
{
  PF_ERROR_INVALID,
  PF_ERROR_LIMIT,
  PF_ERROR_NEWER,
  PF_ERROR_USAGE
} PfError;

GQuark pf_error_quark (void);

/* Sets a PF_ERROR_INVALID. Always FALSE, so that a caller can `return pf_fail (...)`. */
#define pf_fail(error, ...) (g_set_error ((error), PF_ERROR, PF_ERROR_INVALID, __VA_ARGS__), FALSE)

/* The same for input past a stated limit. */
#define pf_refuse(error, ...) (g_set_error ((error), PF_ERROR, PF_ERROR_LIMIT, __VA_ARGS__), FALSE)

/* Puts "FILE:LINE: " before the message, or "FILE: " when @line is 0. */
void pf_error_place (GError **error, const char *path, guint line);
