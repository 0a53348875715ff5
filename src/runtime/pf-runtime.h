/* The 68000 programs and routines, embedded when Playfield is built.
 *
 * Files go by their names without folder or extension. A name that is not there is a bug.
 */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct
{
  const char *name;
  gsize size;
  const uint8_t *data; /* followed by a zero byte */
} PfRuntimeFile;

extern const PfRuntimeFile pf_runtime_files[]; /* ends with an empty row */

/* The bytes of one of `runtime_programs`, assembled at address 0. The caller owns a reference. */
GBytes *pf_runtime_binary (const char *program);

/* The value of a label or an equ in that program. */
uint32_t pf_runtime_symbol (const char *program, const char *symbol);

/* The source of one of `runtime_texts`. */
const char *pf_runtime_text (const char *name);
