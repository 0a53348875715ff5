/* The Collision page: passes the canvas's events to the tools, and keeps the rest up to date. */
#include "pf-collision-editor.h"

#include "pf-features.h"

#include <glib/gi18n.h>
#include <math.h>

#define GRIP_SLACK 5 /* screen pixels */

static void
show_figure (PfCollisionEditor *editor)
{
  const PfProject *project = pf_session_get_project (editor->session);
  const PfScene *scene = pf_session_get_scene (editor->session);
  const PfSprite *sprite = pf_project_sprite (project, scene->player);
  const PfFinding *chosen = pf_finding_search_get_chosen (&editor->search);
  const gboolean has_example = chosen != NULL && chosen->has_example;
  const PfFigure figure = { has_example ? chosen->example_px : pf_walk_start (project, scene),
                            pf_walk_standing_frame (sprite) };

  if (!editor->borrows_figure)
    editor->lender = *pf_session_get_view (editor->session);
  editor->borrows_figure = TRUE;
  if (editor->test.walk == NULL)
    pf_session_set_figure (
        editor->session,
        has_example || pf_scene_find_marker (scene, PF_MARKER_START) != NULL ? &figure : NULL);
}

static void
show_hint (PfCollisionEditor *editor)
{
  const PfCollisionTools *tools = &editor->tools;
  const char *text = NULL;

  if (editor->test.walk != NULL && editor->test.walk->sprite == NULL)
    {
      pf_page_set_hint (editor->page, _ ("Arrow keys walk. This scene has no player sprite yet."),
                        "stand-in");
      return;
    }
  if (editor->test.walk != NULL)
    text = editor->test.has_walked
               ? NULL
               : _ ("Arrow keys walk · Click puts the player there · Escape stops");
  else if (tools->tool == PF_COLLISION_MARK_TILES)
    text = _ ("Click a tile to make it solid wherever it is used; right-click to free it");
  else if (tools->tool == PF_COLLISION_PASTE)
    text = _ ("Click to paste; Escape stops");
  else if (tools->tool == PF_COLLISION_MOVE && tools->selection == NULL)
    text = _ ("Select cells first (R), then drag them");
  pf_page_set_hint (editor->page, text, NULL);
}

void
pf_collision_editor_refresh (PfCollisionEditor *editor)
{
  const PfScene *scene = pf_session_get_scene (editor->session);
  PfCollisionTools *tools = &editor->tools;

  tools->kind = CLAMP (tools->kind, 1, pf_collision_last_kind (scene->collision));
  editor->filling = TRUE;
  pf_finding_list_refresh (editor);
  pf_marker_panel_refresh (editor);
  pf_collision_settings_refresh (editor);
  editor->filling = FALSE;
  pf_collision_commands_refresh (editor);
  show_figure (editor);
  show_hint (editor);
  gtk_widget_queue_draw (GTK_WIDGET (editor->canvas));
}

void
pf_collision_editor_fit_canvas (PfCollisionEditor *editor)
{
  const PfScene *scene = pf_session_get_scene (editor->session);
  const PfCollision *collision = scene->collision;
  const PfRect grid = pf_collision_area_px (collision, pf_grid_bounds (collision->cells));
  const gboolean walks = editor->test.walk != NULL;

  pf_canvas_set_grid (editor->canvas,
                      walks ? (PfRect){ 0 }
                            : pf_collision_area_px (collision, (PfRect){ 0, 0, 1, 1 }));
  pf_canvas_set_surround (editor->canvas,
                          editor->shows_whole_grid && !walks ? grid : (PfRect){ 0 });
}

static void
on_session_changed (gpointer data, PfChange changes)
{
  PfCollisionEditor *editor = data;
  const PfScene *scene = pf_session_get_scene (editor->session);
  const PfRect grid = pf_grid_bounds (scene->collision->cells);
  const PfPlace *revealed = pf_session_get_revealed (editor->session);

  /* A click on a problem may be what made this page. */
  if (editor->scene == 0 && revealed->scene == scene->id)
    changes |= PF_CHANGED_REVEAL;
  if (editor->scene != scene->id || memcmp (&editor->grid, &grid, sizeof grid) != 0)
    PF_TAKE (editor->tools.selection, NULL);
  editor->scene = scene->id;
  editor->grid = grid;
  pf_walk_test_follow (editor);
  pf_finding_search_follow (editor);
  if ((changes & PF_CHANGED_REVEAL) && revealed->area == PF_AREA_COLLISION)
    {
      pf_walk_test_stop (editor);
      editor->search.chosen_kind = PF_FINDING_KIND_COUNT;
      editor->search.chosen_px = revealed->rect_px;
      editor->tools.marker = revealed->item;
      gtk_expander_set_expanded (GTK_EXPANDER (editor->finding_section), TRUE);
    }
  pf_collision_editor_fit_canvas (editor);
  pf_collision_editor_refresh (editor);
}

static void
on_hover (gpointer data, const PfPointer *pointer)
{
  PfCollisionEditor *editor = data;
  const PfScene *scene = pf_session_get_scene (editor->session);

  editor->hovering = pointer != NULL;
  if (editor->test.walk != NULL)
    return;
  if (pointer == NULL)
    {
      pf_session_set_status (editor->session, NULL);
      return;
    }

  const PfCollision *collision = scene->collision;
  const PfPoint cell = pf_collision_cell_at (collision, pointer->px);
  const PfCell painted = pf_grid_get (collision->cells, cell.x, cell.y);
  uint8_t kind;

  pf_scene_read_kinds (pf_session_get_project (editor->session), scene, pf_rect_of_point (cell),
                       &kind);

  g_autofree char *name =
      pf_collision_dup_kind_name (collision, collision->bits == PF_CELL_BITS_1 ? kind != 0 : kind);
  g_autofree char *text = g_strdup_printf (painted & (PF_CELL_BY_HAND | PF_CELL_KIND)
                                               ? _ ("%d, %d · cell %d, %d · %s, painted")
                                               : _ ("%d, %d · cell %d, %d · %s"),
                                           pointer->px.x, pointer->px.y, cell.x, cell.y, name);

  editor->hover_px = pointer->px;
  pf_session_set_status (editor->session, text);
}

static PfCollisionTouch
touch_of (const PfCollisionEditor *editor, const PfPointer *pointer)
{
  return (PfCollisionTouch){
    .px = pointer->px,
    .secondary = pointer->button == GDK_BUTTON_SECONDARY,
    .shift = (pointer->state & GDK_SHIFT_MASK) != 0,
    .control = (pointer->state & GDK_CONTROL_MASK) != 0,
    .slack_px = (int32_t) ceil (GRIP_SLACK / pf_canvas_get_zoom (editor->canvas)),
  };
}

static void
show_gesture (PfCollisionEditor *editor, const PfPointer *pointer)
{
  if (editor->tools.draft != NULL)
    pf_session_show_draft (editor->session, editor->tools.draft);
  else
    pf_collision_editor_refresh (editor);
  on_hover (editor, pointer);
}

static void
on_press (gpointer data, const PfPointer *pointer)
{
  PfCollisionEditor *editor = data;

  if (editor->test.walk != NULL)
    {
      const PfPoint offset = pf_walk_test_get_offset (editor);
      const PfPoint middle = pf_rect_middle (editor->test.walk->body_px);

      pf_walk_test_start (editor, (PfPoint){ pointer->px.x - offset.x - middle.x,
                                             pointer->px.y - offset.y - middle.y });
      return;
    }
  pf_collision_tools_press (&editor->tools,
                            pf_document_get_project (pf_session_get_document (editor->session)),
                            pf_session_get_scene (editor->session)->id, touch_of (editor, pointer));
  show_gesture (editor, pointer);
}

static void
on_drag (gpointer data, const PfPointer *pointer)
{
  PfCollisionEditor *editor = data;

  if (editor->test.walk != NULL)
    return;
  pf_collision_tools_drag (&editor->tools, touch_of (editor, pointer));
  show_gesture (editor, pointer);
}

static void
on_release (gpointer data, const PfPointer *pointer)
{
  PfCollisionEditor *editor = data;
  g_autoptr (PfProject) draft = pf_collision_tools_release (&editor->tools);

  if (draft == NULL)
    return;
  pf_session_commit (editor->session, draft, editor->tools.label, NULL);
  /* A new marker is usually adjusted next, and a second click must not add another. */
  if (editor->tools.tool == PF_COLLISION_ADD_MARKER)
    pf_page_run (editor->page, "markers");
}

static void
on_cancel (gpointer data)
{
  PfCollisionEditor *editor = data;

  pf_collision_tools_cancel (&editor->tools);
  if (gtk_widget_get_mapped (GTK_WIDGET (editor->page)))
    pf_collision_editor_refresh (editor);
}

static gboolean
on_key (gpointer data, guint keyval, GdkModifierType state, gboolean down)
{
  PfCollisionEditor *editor = data;
  const gboolean walks = editor->test.walk != NULL;

  if (keyval != GDK_KEY_Escape || !down)
    return walks && !(down && (state & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
           && pf_walk_test_key (editor, keyval, down);
  if (walks)
    pf_page_run (editor->page, "walk");
  else if (editor->tools.tool == PF_COLLISION_PASTE)
    pf_page_run (editor->page, "select");
  else
    {
      editor->tools.marker = 0;
      PF_TAKE (editor->tools.selection, NULL);
      pf_finding_search_choose (editor, NULL);
    }
  return TRUE;
}

static void
on_unmap (PfCollisionEditor *editor)
{
  editor->hovering = FALSE;
  pf_walk_test_stop (editor);
  if (editor->borrows_figure)
    pf_session_set_figure (editor->session,
                           editor->lender.has_figure ? &editor->lender.figure : NULL);
  editor->borrows_figure = FALSE;
}

static void
editor_free (gpointer data)
{
  PfCollisionEditor *editor = data;

  pf_collision_tools_clear (&editor->tools);
  pf_finding_search_clear (&editor->search);
  pf_kind_cache_clear (&editor->cache);
  pf_walk_free (editor->test.walk);
  pf_node_unref (editor->usual_kinds);
  pf_node_unref (editor->layout_before);
  pf_node_unref (editor->layout_after);
  g_free (editor->listed_findings);
  g_free (editor);
}

PfPage *
pf_collision_editor_new (PfSession *session)
{
  static const PfCanvasHandlers handlers = {
    on_press,
    on_drag,
    on_release,
    on_cancel,
    on_hover,
    on_key,
    pf_collision_overlay_draw_cells,
    pf_collision_marks_draw,
  };
  PfCollisionEditor *editor = g_new0 (PfCollisionEditor, 1);

  editor->session = session;
  editor->page = pf_page_new (session, editor, editor_free);
  editor->canvas = pf_page_get_canvas (editor->page);
  editor->tools.kind = PF_KIND_SOLID;
  editor->shows_cells = TRUE;
  pf_canvas_set_source (editor->canvas, PF_CANVAS_SCENE);
  pf_canvas_set_handlers (editor->canvas, &handlers, editor);
  pf_collision_commands_add (editor);
  pf_finding_list_add (editor);
  pf_marker_panel_add (editor);
  pf_collision_settings_add (editor);
  pf_session_watch (session, GTK_WIDGET (editor->page),
                    PF_CHANGED_PROJECT | PF_CHANGED_SELECTION | PF_CHANGED_REVEAL,
                    on_session_changed, editor);
  g_signal_connect_swapped (editor->page, "unmap", G_CALLBACK (on_unmap), editor);
  return editor->page;
}
