/* Patterns and terrains: their commands, and their sections of the inspector. */
#include "pf-copies.h"
#include "pf-dialogs.h"
#include "pf-scenery-editor.h"
#include "pf-solids.h"
#include "pf-terrain.h"
#include "pf-widgets.h"

#include <glib/gi18n.h>

typedef void (*NamedFunc) (PfSceneryEditor *editor, const char *name);

typedef struct
{
  PfSceneryEditor *editor;
  GtkEditable *entry;
  NamedFunc func;
  char *suggestion;
} Naming;

static void
on_named (gpointer data, PfAnswer answer)
{
  g_autofree Naming *naming = data;
  g_autofree char *suggestion = naming->suggestion;

  if (answer != PF_ANSWER_ACCEPT)
    return;

  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (naming->entry)));

  naming->func (naming->editor, *name != '\0' ? name : suggestion);
}

static void
ask_name (PfSceneryEditor *editor, PfQuestion question, const char *suggestion, NamedFunc func)
{
  question.extra = g_object_new (GTK_TYPE_ENTRY, "name", "name", "text", suggestion, "max-length",
                                 200, "activates-default", TRUE, NULL);

  const Naming naming = { editor, GTK_EDITABLE (question.extra), func, g_strdup (suggestion) };

  pf_widget_describe (question.extra, _ ("Name"), NULL);
  pf_ask (GTK_WIDGET (editor->page), &question, on_named, g_memdup2 (&naming, sizeof naming));
}

/* Patterns */

static void
save_selection (PfSceneryEditor *editor, const char *name, PfId replaced)
{
  PfPainter *painter = editor->painter;
  g_autoptr (PfProject) draft = pf_session_begin (editor->session);
  g_autoptr (GError) error = NULL;

  if (painter->pick.marquee == NULL)
    return;
  if (!pf_pattern_save (draft, painter->site, painter->pick.marquee->bounds, name, replaced,
                        &error))
    pf_session_notify (editor->session, "%s", error->message);
  else if (pf_scenery_commit (
               editor, (PfPainterEdit){ g_steal_pointer (&draft),
                                        replaced ? _ ("Redefine Pattern") : _ ("Save Pattern") }))
    {
      const guint copies = pf_site_layer (painter->project, painter->site)->placements.len;

      pf_painter_set_pick (painter, (PfPick){ NULL, (int) copies - 1 });
      pf_page_run (editor->page, "move");
    }
}

static void
on_pattern_named (PfSceneryEditor *editor, const char *name)
{
  save_selection (editor, name, 0);
}

static void
save_pattern (gpointer editor, int unused)
{
  const PfQuestion question = {
    .heading = _ ("Save as Pattern"),
    .body = _ ("The selection becomes one object, with its priority and its collision."),
    .accept = _ ("_Save"),
  };

  ask_name (editor, question, _ ("Pattern"), on_pattern_named);
}

static void
redefine_pattern (gpointer data, int unused)
{
  PfSceneryEditor *editor = data;

  save_selection (editor, "", editor->painter->pattern);
}

static void
dissolve (gpointer data, int unused)
{
  PfSceneryEditor *editor = data;
  PfProject *draft = pf_session_begin (editor->session);

  pf_pick_dissolve (draft, editor->painter->site, editor->painter->pick);
  pf_scenery_commit (editor, (PfPainterEdit){ draft, _ ("Dissolve Pattern") });
}

static void
take_collision (gpointer data, int unused)
{
  PfSceneryEditor *editor = data;
  PfProject *draft = pf_session_begin (editor->session);

  pf_copy_take_collision (draft, editor->painter->site, editor->painter->pick.copy);
  if (pf_node_equal (draft, editor->painter->project))
    pf_session_notify (
        editor->session,
        _ ("Nothing new to take. Paint over this copy on the Collision page first."));
  pf_scenery_commit (editor, (PfPainterEdit){ draft, _ ("Take Collision") });
}

static void
find_copy (gpointer data, int unused)
{
  PfSceneryEditor *editor = data;
  PfPainter *painter = editor->painter;
  PfSelection selection = *pf_session_get_selection (editor->session);
  PfSite site = painter->site;
  PfPick pick = { NULL, painter->pick.copy };

  if (!pf_pattern_next_copy (painter->project, painter->pattern, &site, &pick.copy))
    return;
  selection.layer = site.role;
  pf_session_select (editor->session, selection);
  pf_session_reveal (editor->session, (PfPlace){ .area = PF_AREA_SCENERY,
                                                 .scene = site.scene,
                                                 .rect_px = pf_cells_to_px (
                                                     pf_pick_bounds (painter->project, site, pick),
                                                     pf_scenery_tile_px (editor)) });
  pf_page_run (editor->page, "move");
  pf_painter_set_pick (painter, pick);
  pf_scenery_refresh (editor);
}

static PfId
chosen_id (GtkWidget *drop_down, const PfList *items)
{
  const PfItem *item = pf_list_get (items, gtk_drop_down_get_selected (GTK_DROP_DOWN (drop_down)));

  return item != NULL ? item->id : 0;
}

/* It keeps a selection of cells, which may be about to redefine the pattern. */
static void
on_pattern_chosen (PfSceneryEditor *editor)
{
  PfPainter *painter = editor->painter;

  if (editor->filling)
    return;
  painter->pattern = chosen_id (editor->pattern_choice, &painter->project->patterns);
  if (painter->pick.marquee == NULL)
    pf_page_run (editor->page, "pattern");
  else
    pf_scenery_refresh (editor);
}

/* Terrains */

static const PfTerrain *
find_terrain (const PfSceneryEditor *editor)
{
  const PfTileset *tileset = pf_scenery_tileset (editor);

  return tileset != NULL ? pf_list_find (&tileset->terrains, editor->painter->terrain) : NULL;
}

static void
on_terrain_named (PfSceneryEditor *editor, const char *name)
{
  PfPainter *painter = editor->painter;
  g_autoptr (PfBrush) selected =
      painter->pick.marquee != NULL
          ? pf_brush_grab (painter->project, painter->site, painter->pick.marquee)
          : NULL;
  g_autoptr (PfProject) draft = pf_session_begin (editor->session);
  g_autoptr (GError) error = NULL;
  const PfId id = pf_terrain_add (draft, painter->site, selected ?: painter->brush, name, &error);

  if (id == 0)
    pf_session_notify (editor->session, "%s", error->message);
  else if (pf_scenery_commit (editor,
                              (PfPainterEdit){ g_steal_pointer (&draft), _ ("New Terrain") }))
    {
      painter->terrain = id;
      pf_painter_set_pick (painter, PF_PICK_NOTHING);
      pf_page_run (editor->page, "terrain");
    }
}

static void
new_terrain (gpointer data, int unused)
{
  PfSceneryEditor *editor = data;
  const PfQuestion question = {
    .heading = editor->painter->pick.marquee != NULL ? _ ("New Terrain from the Selection")
                                                     : _ ("New Terrain from the Brush"),
    .body = _ ("It learns which tile goes where from this example: a box teaches edges and "
               "corners, a ring adds inner corners, and a strip teaches two ends."),
    .accept = _ ("_Save"),
  };

  ask_name (editor, question, _ ("Terrain"), on_terrain_named);
}

static PfList *
edit_terrains (const PfSceneryEditor *editor, PfProject *draft)
{
  return &pf_project_edit_tileset (draft, pf_scenery_tileset (editor)->id)->terrains;
}

static void
on_terrain_renamed (PfSceneryEditor *editor, const char *name)
{
  if (find_terrain (editor) == NULL)
    return;

  PfProject *draft = pf_session_begin (editor->session);
  PfTerrain *terrain = pf_list_edit_id (edit_terrains (editor, draft), editor->painter->terrain);

  pf_string_set (&terrain->name, name);
  pf_scenery_commit (editor, (PfPainterEdit){ draft, _ ("Rename Terrain") });
}

static void
rename_terrain (gpointer editor, int unused)
{
  ask_name (editor, (PfQuestion){ .heading = _ ("Rename Terrain"), .accept = _ ("_Rename") },
            find_terrain (editor)->name, on_terrain_renamed);
}

static void
delete_terrain (gpointer data, int unused)
{
  PfSceneryEditor *editor = data;
  PfProject *draft = pf_session_begin (editor->session);
  PfList *terrains = edit_terrains (editor, draft);

  pf_list_remove (terrains, pf_list_index (terrains, editor->painter->terrain));
  pf_scenery_commit (editor, (PfPainterEdit){ draft, _ ("Delete Terrain") });
}

static void
on_terrain_chosen (PfSceneryEditor *editor)
{
  if (editor->filling)
    return;
  editor->painter->terrain =
      chosen_id (editor->terrain_choice, &pf_scenery_tileset (editor)->terrains);
  pf_page_run (editor->page, "terrain");
}

static void
draw_terrain (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer editor)
{
  if (find_terrain (editor) != NULL)
    pf_scenery_draw_swatch (editor, cr, (PfPoint){ width, height }, pf_scenery_tileset (editor),
                            find_terrain (editor)->cells);
}

static const PfCommand commands[] = {
  { "save-pattern", N_ ("Save Selection as Pattern…"), NULL, "<Control>p", .run = save_pattern,
    .starts_group = TRUE },
  { "redefine-pattern", N_ ("Redefine Pattern from Selection"), .run = redefine_pattern },
  { "take-collision", N_ ("Take Collision into Pattern"), .run = take_collision },
  { "dissolve", N_ ("Dissolve into Cells"), NULL, "<Control><Shift>p", .run = dissolve },
  { "find-copy", N_ ("Find Next Copy"), NULL, "F3", .run = find_copy },
  { "new-terrain", N_ ("New Terrain…"), NULL, "<Control>t", .run = new_terrain,
    .starts_group = TRUE },
  { "rename-terrain", N_ ("Rename Terrain…"), .run = rename_terrain, .unlisted = TRUE },
  { "delete-terrain", N_ ("Delete Terrain"), .run = delete_terrain, .unlisted = TRUE },
  { 0 },
};

/* @names_and_labels ends with NULL. */
static GtkWidget *
new_buttons (PfSceneryEditor *editor, const char *const *names_and_labels)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  for (const char *const *pair = names_and_labels; *pair != NULL; pair += 2)
    gtk_box_append (GTK_BOX (row), pf_scenery_command_button (editor, pair[0], pair[1]));
  return row;
}

#define BUTTONS(editor, ...) new_buttons (editor, (const char *[]){ __VA_ARGS__, NULL })

static GtkWidget *
new_choice (PfSceneryEditor *editor, const char *name, const char *label, GCallback chosen)
{
  GtkWidget *choice = pf_drop_down_new (NULL);

  gtk_widget_set_name (choice, name);
  pf_widget_describe (choice, label, NULL);
  g_signal_connect_swapped (choice, "notify::selected", chosen, editor);
  return choice;
}

void
pf_scenery_add_pieces (PfSceneryEditor *editor)
{
  GtkBox *patterns = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  GtkBox *terrains = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));

  pf_page_add_commands (editor->page, commands);
  editor->pattern_choice =
      new_choice (editor, "pattern-choice", _ ("Pattern to Place"), G_CALLBACK (on_pattern_chosen));
  editor->pattern_text = pf_text_new (NULL, "dim-label");
  gtk_box_append (patterns, editor->pattern_choice);
  gtk_box_append (patterns, editor->pattern_text);
  gtk_box_append (patterns, BUTTONS (editor, "save-pattern", _ ("New…"), "redefine-pattern",
                                     _ ("Redefine"), "find-copy", _ ("Find")));
  gtk_box_append (patterns, BUTTONS (editor, "take-collision", _ ("Take Collision"), "dissolve",
                                     _ ("Dissolve")));

  editor->terrain_choice =
      new_choice (editor, "terrain-choice", _ ("Terrain to Paint"), G_CALLBACK (on_terrain_chosen));
  editor->terrain_swatch = g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", 80, NULL);
  pf_widget_describe (editor->terrain_swatch, _ ("The Terrain’s Example"), NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (editor->terrain_swatch), draw_terrain, editor,
                                  NULL);
  gtk_box_append (terrains, editor->terrain_choice);
  gtk_box_append (terrains, editor->terrain_swatch);
  gtk_box_append (terrains, BUTTONS (editor, "new-terrain", _ ("New…"), "rename-terrain",
                                     _ ("Rename…"), "delete-terrain", _ ("Delete")));
  editor->terrain_section =
      pf_page_add_section (editor->page, _ ("Terrains"), GTK_WIDGET (terrains), FALSE);
  pf_page_add_section (editor->page, _ ("Patterns"), GTK_WIDGET (patterns), TRUE);
}

static void
fill_choice (GtkWidget *choice, const PfList *items, PfId chosen)
{
  g_autofree const char **names = g_new0 (const char *, items->len + 1);

  PF_LIST_FOR_EACH (PfItem, item, items)
    names[item_index] = item->name;
  pf_drop_down_set_items (choice, names, (guint) pf_list_index (items, chosen));
  gtk_widget_set_visible (choice, items->len > 0);
}

static void
refresh_patterns (PfSceneryEditor *editor)
{
  const PfPainter *painter = editor->painter;
  const PfPattern *pattern = pf_project_pattern (painter->project, painter->pattern);
  const guint copies = pf_pattern_count_copies (painter->project, painter->pattern);
  const gboolean has_cells = painter->pick.marquee != NULL;
  g_autofree char *text =
      pattern != NULL ? g_strdup_printf (
          ngettext ("%d × %d cells, %u copy. Paint on it to edit.",
                    "%d × %d cells, %u copies. Paint on one to edit all.", copies),
          pattern->cells->columns, pattern->cells->rows, copies)
                      : g_strdup (_ ("Select some scenery (R) to save it as a pattern."));

  fill_choice (editor->pattern_choice, &painter->project->patterns, painter->pattern);
  gtk_label_set_text (GTK_LABEL (editor->pattern_text), text);
  pf_page_set_enabled (editor->page, "save-pattern", has_cells);
  pf_page_set_enabled (editor->page, "redefine-pattern", has_cells && pattern != NULL);
  pf_page_set_enabled (editor->page, "find-copy", copies > 0);
  pf_page_set_enabled (editor->page, "dissolve",
                       pf_pick_has_copies (painter->project, painter->site, painter->pick));
  pf_page_set_enabled (
      editor->page, "take-collision",
      painter->pick.copy >= 0
          && pf_scene_layer_is_ground (pf_scenery_scene (editor), painter->site.role));
}

void
pf_scenery_refresh_pieces (PfSceneryEditor *editor)
{
  const PfPainter *painter = editor->painter;
  const PfTileset *tileset = pf_scenery_tileset (editor);
  const gboolean has_terrain = find_terrain (editor) != NULL;

  refresh_patterns (editor);
  fill_choice (editor->terrain_choice, tileset != NULL ? &tileset->terrains : &(PfList){ 0 },
               painter->terrain);
  gtk_widget_set_visible (editor->terrain_swatch, has_terrain);
  gtk_widget_queue_draw (editor->terrain_swatch);
  if (painter->tool == PF_PAINTER_DRAW && painter->paint == PF_PAINT_TERRAIN)
    gtk_expander_set_expanded (GTK_EXPANDER (editor->terrain_section), TRUE);
  pf_page_set_enabled (editor->page, "new-terrain", tileset != NULL && painter->brush != NULL);
  pf_page_set_enabled (editor->page, "rename-terrain", has_terrain);
  pf_page_set_enabled (editor->page, "delete-terrain", has_terrain);
}
