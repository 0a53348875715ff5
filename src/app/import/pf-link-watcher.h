#pragma once

#include "pf-session.h"

/* Reloads the project's linked files, now and whenever one is saved, until @workspace goes. Each
 * reload is an undo step. */
void pf_link_watcher_attach (GtkWidget *workspace, PfSession *session);
