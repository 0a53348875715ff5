/* Keeps a session and its file in step: saves, autosaves, and notices changes on disk. */
#pragma once

#include "pf-recovery.h"

#define PF_TYPE_KEEPER (pf_keeper_get_type ())
G_DECLARE_FINAL_TYPE (PfKeeper, pf_keeper, PF, KEEPER, GObject)

/* It belongs to @widget, and shows dialogs over it. It takes @recovery, which may be NULL. The
 * boolean property "stale" says that another program has changed or removed the file. */
PfKeeper *pf_keeper_new (GtkWidget *widget, PfSession *session, PfRecovery *recovery);

/* Asks for a name if there is none, or if @rename. */
void pf_keeper_save (PfKeeper *keeper, gboolean rename);

/* Closes the window, once the user has saved or given up any changes. */
void pf_keeper_close (PfKeeper *keeper);

/* The two answers to "stale". Reloading is an undo step. */
void pf_keeper_reload (PfKeeper *keeper);
void pf_keeper_ignore_disk (PfKeeper *keeper);

/* The file's name without its folder and suffix, or "Untitled" for NULL or "". */
char *pf_project_title (const char *path);

/* Puts @path first among the recent files. */
void pf_remember_file (const char *path);
