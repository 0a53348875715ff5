/* What the sections for patterns and for terrains share: each is a list of named pieces. */
#pragma once

#include "pf-dialogs.h"
#include "pf-scenery-editor.h"

typedef void (*PfNamedFunc) (PfSceneryEditor *editor, const char *name);

/* An empty answer gives @suggestion. */
void pf_pieces_ask_name (PfSceneryEditor *editor, PfQuestion question, const char *suggestion,
                         PfNamedFunc func);

/* A drop-down of items, which is hidden while there are none. */
GtkWidget *pf_pieces_choice_new (PfSceneryEditor *editor, const char *name, const char *label,
                                 GCallback chosen);
void pf_pieces_fill_choice (GtkWidget *choice, const PfList *items, PfId chosen);
PfId pf_pieces_chosen_id (GtkWidget *drop_down, const PfList *items);

/* A row of buttons for commands. @names_and_labels ends with NULL. */
GtkWidget *pf_pieces_buttons_new (PfSceneryEditor *editor, const char *const *names_and_labels);
#define PF_PIECES_BUTTONS(editor, ...)                                                             \
  pf_pieces_buttons_new (editor, (const char *[]){ __VA_ARGS__, NULL })
