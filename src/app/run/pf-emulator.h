/* Starting the user's emulator. No shell is involved: a command is only split into arguments. */
#pragma once

#include <gio/gio.h>

/* The arguments of @command, or of @usual_program if that is blank. @image takes the place of each
 * "%f", or else comes last. A program that is not installed gives G_IO_ERROR_NOT_FOUND. */
GStrv pf_emulator_arguments (const char *command, const char *usual_program, const char *image,
                             GError **error);

/* Its messages go to the file @log, so that it can outlive the editor. */
GSubprocess *pf_emulator_start (const char *const *arguments, const char *log, GError **error);
