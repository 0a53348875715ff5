/* The files of one export. They are made in memory, and then written all together or not at all. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  char *name; /* in the export's folder, unless it is absolute */
  GBytes *bytes;
} PfFile;

/* An array of PfFile *. The first is the one that a build names: all.s, all.h... */
typedef GPtrArray PfFileSet;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PfFileSet, g_ptr_array_unref)

PfFileSet *pf_file_set_new (void);

/* These take @bytes and @text. */
void pf_file_set_add (PfFileSet *files, const char *name, GBytes *bytes);
void pf_file_set_add_text (PfFileSet *files, const char *name, GString *text);

/* The file of this name, in any case; or NULL. */
const PfFile *pf_file_set_find (const PfFileSet *files, const char *name);

/* A file name that is safe everywhere and not yet in the set, from any @text and a @suffix. */
char *pf_file_set_new_name (const PfFileSet *files, const char *text, const char *suffix);

/* A line for a comment in the first file, so that it changes whenever those from @first on do. */
char *pf_file_set_stamp (const PfFileSet *files, guint first);

typedef enum
{
  PF_FILE_NEW,
  PF_FILE_CHANGED,
  PF_FILE_UNCHANGED
} PfFileState;

/* Where the bytes go: a symbolic link is followed. */
char *pf_file_destination (const PfFile *file, const char *folder);
PfFileState pf_file_compare (const PfFile *file, const char *folder);

/* Whether both exist, and are one file by whatever names. */
gboolean pf_is_same_file (const char *path, const char *other);

/* Makes @folder if need be, and leaves unchanged files untouched. After a failure or a
 * cancellation everything is as it was. @written, which may be NULL, counts the files written. */
gboolean pf_file_set_write (const PfFileSet *files, const char *folder, GCancellable *cancellable,
                            guint *written, GError **error);
