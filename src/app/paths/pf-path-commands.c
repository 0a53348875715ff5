#include "pf-path-clipboard.h"
#include "pf-path-editor.h"
#include "pf-path-shapes.h"
#include "pf-wave-edit.h"

#define NEW_MOVE_PX 48

/* Shared by every window. */
static struct
{
  const PfWave *wave;
  gboolean is_step;
} clipboard;

static void
choose_tool (gpointer data, int tool)
{
  PfPathEditor *editor = data;

  editor->gesture.tool = tool;
  editor->trails = TRUE;
  pf_page_set_toggled (editor->page, "trails", TRUE);
  pf_path_editor_changed (editor);
}

static void
set_snaps (gpointer data, int on)
{
  ((PfPathEditor *) data)->gesture.snaps = on;
}

static void
set_trails (gpointer data, int on)
{
  ((PfPathEditor *) data)->trails = on;
}

static void
set_onion_skins (gpointer data, int on)
{
  ((PfPathEditor *) data)->onion_skins = on;
}

static void
deselect (gpointer data, int unused)
{
  PfPathEditor *editor = data;
  const gboolean has_part =
      pf_path_editor_step (editor) != NULL || editor->gesture.selection.point.kind != PF_POINT_NONE;

  pf_path_editor_select_step (editor, has_part ? editor->gesture.selection.alien : 0, PF_NO_STEP);
}

static void
new_alien (gpointer data, int unused)
{
  PfPathEditor *editor = data;

  pf_path_editor_select_step (editor, 0, PF_NO_STEP);
  if (editor->gesture.tool < PF_PATH_PEN)
    pf_page_run (editor->page, "freehand");
}

void
pf_path_editor_add_wave (PfPathEditor *editor)
{
  g_autoptr (PfProject) draft = pf_session_begin (editor->session);
  const PfWave *wave = pf_project_add (draft, pf_node_new (&pf_wave_type), _ ("Wave"));

  pf_scene_set_wave_role (pf_project_edit_scene (draft, pf_session_get_scene (editor->session)->id),
                          wave->id, PF_ROLE_LEVEL);
  if (pf_session_commit (editor->session, draft, _ ("New Wave"), NULL))
    pf_session_select_item (editor->session, wave->id);
}

static void
new_wave (gpointer editor, int unused)
{
  pf_path_editor_add_wave (editor);
  new_alien (editor, 0);
}

static void
select_alien (gpointer data, int by)
{
  PfPathEditor *editor = data;
  const int32_t count = (int32_t) pf_path_editor_sync (editor)->aliens.len;
  const int32_t alien = editor->gesture.selection.alien;

  pf_path_editor_select_step (editor, pf_floor_mod (alien + by - (alien != 0 || by > 0), count) + 1,
                              PF_NO_STEP);
}

static void
select_point (gpointer data, int by)
{
  PfPathEditor *editor = data;
  g_autoptr (GArray) points = pf_path_list_points (editor->compiled, pf_path_editor_slot (editor));
  const int index = pf_path_find_point (points, &editor->gesture.selection.point);
  const PfPathPoint point = g_array_index (
      points, PfPathPoint, pf_floor_mod (index + by + (index < 0 && by < 0), (int) points->len));

  pf_page_run (editor->page, "select");
  pf_path_editor_select (
      editor, (PfPathSelection){ editor->gesture.selection.alien, point.step, point }, 0);
}

static void
insert_point (gpointer data, int unused)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);
  const guint leader = pf_wave_leader_of (wave, pf_path_editor_slot (editor));
  const PfTurn *turn =
      pf_flight_at (editor->flight, pf_session_get_view (editor->session)->tick, leader);
  const gboolean is_own = turn->table == ((const PfAlien *) wave->aliens.items[leader])->table;
  const PfPathPoint point =
      pf_path_insert_point (wave, editor->compiled, leader, is_own ? turn->step : PF_NO_STEP,
                            (PfCurvePoint){ turn->slot.x, turn->slot.y });

  if (point.kind == PF_POINT_NONE)
    {
      pf_session_notify (editor->session,
                         _ ("Go to a tick in which the alien flies a curve or to a waypoint"));
      return;
    }
  pf_path_editor_commit (editor, wave, _ ("Insert Point"), NULL);
  pf_path_editor_select (
      editor, (PfPathSelection){ editor->gesture.selection.alien, point.step, point }, 0);
}

static void
toggle_corner (gpointer data, int unused)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);

  pf_path_toggle_corner (wave, editor->compiled, pf_path_editor_slot (editor),
                         &editor->gesture.selection.point);
  pf_path_editor_commit (editor, wave, _ ("Smooth or Sharpen Point"), NULL);
}

static void
delete_alien (gpointer data, int unused)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);

  pf_wave_remove_alien (wave, pf_path_editor_slot (editor));
  pf_path_editor_commit (editor, wave, _ ("Delete Alien"), NULL);
  pf_path_editor_select_step (editor, 0, PF_NO_STEP);
}

static void
select_in_list (PfPathEditor *editor, int step)
{
  pf_path_editor_select (
      editor, (PfPathSelection){ editor->gesture.selection.alien, step, .point.step = PF_NO_STEP },
      editor->table);
}

static void
delete_step (gpointer data, int unused)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);
  PfList *steps = pf_path_editor_edit_steps (editor, wave);
  const int index = editor->gesture.selection.step;

  pf_steps_remove (steps, index);
  pf_path_editor_commit (editor, wave, _ ("Delete Step"), NULL);
  select_in_list (editor, MIN (index, (int) steps->len - 1));
}

static void
delete_selected (gpointer data, int unused)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);
  const PfPathSelection selection = editor->gesture.selection;

  if (selection.point.kind == PF_POINT_NONE || pf_path_editor_steps (editor)->len == 0)
    {
      (selection.step != PF_NO_STEP ? delete_step : delete_alien) (editor, 0);
      return;
    }
  pf_path_delete_point (wave, editor->compiled, selection.alien - 1, &selection.point);
  pf_path_editor_commit (editor, wave, _ ("Delete Point"), NULL);
  pf_path_editor_select_step (editor, selection.alien, PF_NO_STEP);
}

static void
copy (gpointer data, int cut)
{
  PfPathEditor *editor = data;
  const PfStep *step = pf_path_editor_step (editor);
  const PfWave *wave = editor->compiled->wave;

  clipboard.is_step = step != NULL;
  PF_TAKE (clipboard.wave, step != NULL ? pf_path_copy_step (wave, step)
                                        : pf_path_copy_alien (wave, pf_path_editor_slot (editor)));
  if (cut)
    (step != NULL ? delete_step : delete_alien) (editor, 0);
}

static guint
insertion_index (PfPathEditor *editor)
{
  return pf_path_editor_step (editor) != NULL ? (guint) editor->gesture.selection.step + 1
                                              : pf_path_editor_steps (editor)->len;
}

static void
insert_step (PfPathEditor *editor, PfWave *wave, PfStep *step, const char *label)
{
  const guint index = insertion_index (editor);

  pf_steps_insert (pf_path_editor_edit_steps (editor, wave), index, step);
  pf_path_editor_commit (editor, wave, label, NULL);
  select_in_list (editor, (int) index);
}

/* A pasted alien enters at the playhead. */
static void
paste (gpointer data, int unused)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);

  if (clipboard.wave == NULL)
    pf_session_notify (editor->session, _ ("Copy an alien or a step first"));
  else if (clipboard.is_step && pf_path_editor_steps (editor) == NULL)
    pf_session_notify (editor->session, _ ("Select an alien to paste the step into"));
  else if (clipboard.is_step)
    insert_step (editor, wave, pf_path_paste_step (wave, clipboard.wave), _ ("Paste Step"));
  else
    {
      pf_path_paste_alien (wave, clipboard.wave)->start_delay =
          MIN (pf_session_get_view (editor->session)->tick, PF_MAX_TICKS);
      pf_path_editor_commit (editor, wave, _ ("Paste Alien"), NULL);
      pf_path_editor_select_step (editor, (int32_t) wave->aliens.len, PF_NO_STEP);
    }
}

static void
ensure_mine (PfWave *wave)
{
  PF_LIST_FOR_EACH (PfAlien, alien, &wave->aliens)
    if (alien->mine)
      return;
  if (wave->aliens.len >= PF_SLOTS)
    return;

  PfAlien *mine = pf_wave_add_alien (wave, PF_RIGHT_EDGE_X, 0, PF_SPRITE_MINE);

  pf_string_set (&mine->name, _ ("Mine"));
  mine->mine = mine->dormant = mine->keeps_bonus = TRUE;
  mine->last_frame = 3;
}

static PfTable *
add_table (PfWave *wave, PfPoint at)
{
  PfTable *table = pf_list_append (&wave->tables, pf_node_new (&pf_table_type));

  table->x = CLAMP (at.x, -PF_MAX_COORDINATE, PF_MAX_COORDINATE);
  table->y = CLAMP (at.y, -PF_MAX_COORDINATE, PF_MAX_COORDINATE);
  return table;
}

static PfPoint
start_of (PfPathEditor *editor, guint step)
{
  const PfWave *wave = editor->compiled->wave;
  const PfTable *table = pf_list_get (&wave->tables, editor->table - 1);

  return table != NULL
             ? (PfPoint){ table->x, table->y }
             : pf_compiled_wave_start_of (
                 editor->compiled, pf_wave_leader_of (wave, pf_path_editor_slot (editor)), step);
}

void
pf_path_editor_add_step (PfPathEditor *editor, PfStepKind kind)
{
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);
  const PfPoint from = start_of (editor, insertion_index (editor));
  const PfSprite *sprite = pf_path_editor_usual_sprite (editor);
  const PfCurvePoint to = pf_shape_clamp (
      (PfCurvePoint){ from.x + (from.x > NEW_MOVE_PX ? -NEW_MOVE_PX : NEW_MOVE_PX), from.y },
      pf_session_get_geometry (editor->session).legal_px);
  PfStep *step = pf_step_new (kind);

  if (kind == PF_STEP_GO_TO || kind == PF_STEP_WARP)
    {
      step->x = (int32_t) to.x & ~1;
      step->y = (int32_t) to.y & ~1;
    }
  else if (kind == PF_STEP_CURVE)
    pf_shape_add_arc (step, pf_curve_point (from), to, 0);
  else if (kind == PF_STEP_OFFSETS)
    pf_numbers_set (&step->offsets, (int32_t[]){ -2, 0 }, 2);
  else if (kind == PF_STEP_SPRITE && sprite != NULL)
    step->sprite = sprite->number;
  else if (kind == PF_STEP_LAUNCH)
    step->alien = MAX ((int32_t) wave->aliens.len, 2);
  else if (kind == PF_STEP_MINE)
    ensure_mine (wave);
  else if (kind == PF_STEP_CALL && wave->tables.len == 0)
    add_table (wave, from);
  step->table = kind == PF_STEP_CALL ? (int32_t) wave->tables.len : 0;
  insert_step (editor, wave, step, _ ("Add Step"));
}

static void
move_step (gpointer data, int by)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);
  const int index = editor->gesture.selection.step;

  pf_list_move (pf_path_editor_edit_steps (editor, wave), index, index + by);
  pf_path_editor_commit (editor, wave, _ ("Move Step"), NULL);
  select_in_list (editor, index + by);
}

static void
share_step (gpointer data, int unused)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);
  const int index = editor->gesture.selection.step;
  const PfStep *step = pf_path_editor_step (editor);
  PfTable *table = add_table (wave, start_of (editor, index));
  PfStep *call = pf_step_new (PF_STEP_CALL);

  table->in_offsets = step->kind == PF_STEP_CURVE || step->kind == PF_STEP_OFFSETS;
  pf_list_append (&table->steps, pf_node_ref (step));
  call->table = (int32_t) wave->tables.len;
  PF_TAKE (pf_path_editor_edit_steps (editor, wave)->items[index], call);
  pf_path_editor_commit (editor, wave, _ ("Share Step"), NULL);
}

static void
delete_table (gpointer data, int unused)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);

  pf_wave_remove_table (wave, editor->table - 1);
  pf_path_editor_commit (editor, wave, _ ("Delete Shared Table"), NULL);
  pf_path_editor_select_step (editor, editor->gesture.selection.alien, PF_NO_STEP);
}

static void
make_curve (gpointer data, int unused)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);
  const int index = editor->gesture.selection.step;
  const PfPoint start = start_of (editor, index);

  pf_path_offsets_to_curve (pf_list_edit (pf_path_editor_edit_steps (editor, wave), index), start);
  pf_path_editor_commit (editor, wave, _ ("Make a Curve"), NULL);
}

static void
mirror (gpointer data, int left_for_right)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);

  pf_path_mirror (wave, pf_path_editor_slot (editor), pf_path_editor_middle (editor),
                  left_for_right);
  pf_path_editor_commit (editor, wave, _ ("Mirror Path"), NULL);
}

static void
rotate (gpointer data, int sense)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);
  const guint leader = pf_wave_leader_of (wave, pf_path_editor_slot (editor));

  pf_path_turn_and_scale (wave, leader, pf_path_bounds (editor->compiled, editor->flight, leader),
                          sense * G_PI / 12, 1);
  pf_path_editor_commit (editor, wave, _ ("Rotate Path"), NULL);
}

static void
scale (gpointer data, int sense)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);
  const guint leader = pf_wave_leader_of (wave, pf_path_editor_slot (editor));

  pf_path_turn_and_scale (wave, leader, pf_path_bounds (editor->compiled, editor->flight, leader),
                          0, pow (1.1, sense));
  pf_path_editor_commit (editor, wave, _ ("Scale Path"), NULL);
}

static void
reach_margins (gpointer data, int unused)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);

  pf_path_reach_margins (wave, editor->compiled, pf_path_editor_slot (editor));
  pf_path_editor_commit (editor, wave, _ ("Fly In and Out"), NULL);
  pf_path_editor_select_step (editor, editor->gesture.selection.alien, PF_NO_STEP);
}

static void
fill_formation (gpointer data, int unused)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);
  const guint leader = pf_wave_leader_of (wave, pf_path_editor_slot (editor));
  const PfPoint middle = pf_path_editor_middle (editor);

  pf_formation_read (editor->formation, wave, leader);
  editor->formation->copies += MAX (PF_SLOTS - (int32_t) wave->aliens.len, 0);
  pf_formation_write (editor->formation, wave, leader, middle.x, middle.y);
  pf_path_editor_commit (editor, wave, _ ("Fill the Formation"), NULL);
  gtk_expander_set_expanded (GTK_EXPANDER (editor->formation_section), TRUE);
}

static void
detach (gpointer data, int unused)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);

  pf_wave_detach (wave, pf_path_editor_slot (editor));
  pf_path_editor_commit (editor, wave, _ ("Detach from Formation"), NULL);
}

static void
move_alien (gpointer data, int by)
{
  PfPathEditor *editor = data;
  g_autoptr (PfWave) wave = pf_path_editor_begin (editor);
  const guint slot = pf_path_editor_slot (editor);

  pf_wave_move_alien (wave, slot, slot + by);
  pf_path_editor_commit (editor, wave, _ ("Reorder Aliens"), NULL);
  pf_path_editor_select_step (editor, (int32_t) slot + by + 1, PF_NO_STEP);
}

static void
reset_ship (gpointer data, int unused)
{
  pf_session_set_ship_track (((PfPathEditor *) data)->session, NULL, 0);
}

#define TOOL(name, label, icon, key, tool)                                                         \
  {                                                                                                \
    name, label, icon, key, PF_COMMAND_TOOL, choose_tool, tool                                     \
  }

const PfCommand pf_path_commands[] = {
  TOOL ("select", N_ ("Select"), "pf-pointer-symbolic", "v", PF_PATH_SELECT),
  TOOL ("transform", N_ ("Move, Scale and Rotate"), "pf-transform-symbolic", "t",
        PF_PATH_TRANSFORM),
  TOOL ("freehand", N_ ("Freehand"), "pf-pencil-symbolic", "b", PF_PATH_FREEHAND),
  TOOL ("pen", N_ ("Pen"), "pf-pen-symbolic", "p", PF_PATH_PEN),
  TOOL ("waypoint", N_ ("Waypoints"), "pf-waypoint-symbolic", "w", PF_PATH_WAYPOINT),
  TOOL ("arc", N_ ("Arc"), "pf-arc-symbolic", "a", PF_PATH_ARC),
  TOOL ("circle", N_ ("Circle"), "pf-circle-symbolic", "c", PF_PATH_CIRCLE),
  TOOL ("sine", N_ ("Sine"), "pf-sine-symbolic", "s", PF_PATH_SINE),
  { "new-alien", N_ ("New Alien"), "list-add-symbolic", "n", .run = new_alien,
    .starts_group = TRUE },
  { "reach-margins", N_ ("Fly In and Out"), "pf-margins-symbolic", "m", .run = reach_margins },
  { "fill-formation", N_ ("Fill the Formation"), "pf-formation-symbolic", "f",
    .run = fill_formation },
  { "mirror-x", N_ ("Mirror Left and Right"), "object-flip-horizontal-symbolic", "x", .run = mirror,
    TRUE },
  { "mirror-y", N_ ("Mirror Top and Bottom"), "object-flip-vertical-symbolic", "y", .run = mirror },
  { "snap", N_ ("Snap to Grid"), "pf-snap-symbolic", "g", PF_COMMAND_TOGGLE, set_snaps,
    .starts_group = TRUE },
  { "trails", N_ ("Show Paths"), "pf-trail-symbolic", "h", PF_COMMAND_TOGGLE, set_trails, TRUE },
  { "onion-skins", N_ ("Onion Skins"), "pf-onion-symbolic", "o", PF_COMMAND_TOGGLE, set_onion_skins,
    TRUE },

  { "cut", N_ ("Cut"), NULL, "<Control>x", .run = copy, TRUE },
  { "copy", N_ ("Copy"), NULL, "<Control>c", .run = copy },
  { "paste", N_ ("Paste"), NULL, "<Control>v", .run = paste },
  { "delete", N_ ("Delete"), NULL, "Delete|BackSpace", .run = delete_selected },
  { "insert-point", N_ ("Insert a Point at This Tick"), NULL, "i|Insert", .run = insert_point,
    .starts_group = TRUE },
  { "toggle-corner", N_ ("Smooth or Sharpen Point"), NULL, "u", .run = toggle_corner },
  { "share-step", N_ ("Move Step to a Shared Table"), .run = share_step },
  { "rotate-right", N_ ("Rotate Right"), NULL, "z", .run = rotate, 1, .starts_group = TRUE },
  { "rotate-left", N_ ("Rotate Left"), NULL, "<Shift>z", .run = rotate, -1 },
  { "enlarge", N_ ("Enlarge"), NULL, "e", .run = scale, 1 },
  { "shrink", N_ ("Shrink"), NULL, "<Shift>e", .run = scale, -1 },
  { "detach", N_ ("Detach from Formation"), NULL, "d", .run = detach, .starts_group = TRUE },
  { "raise-alien", N_ ("Move Alien Up"), NULL, "<Shift>Page_Up", .run = move_alien, -1 },
  { "lower-alien", N_ ("Move Alien Down"), NULL, "<Shift>Page_Down", .run = move_alien, 1 },
  { "delete-alien", N_ ("Delete Alien"), NULL, "<Shift>Delete", .run = delete_alien },
  { "reset-ship", N_ ("Put the Ship Back"), NULL, "r", .run = reset_ship, .starts_group = TRUE },

  { "new-wave", N_ ("New Wave"), NULL, "<Shift>n", .run = new_wave, .unlisted = TRUE },
  { "deselect", N_ ("Deselect, or End the Path"), NULL, "Escape", .run = deselect,
    .unlisted = TRUE },
  { "previous-alien", N_ ("Previous Alien"), NULL, "<Shift>j|Page_Up", .run = select_alien, -1,
    .unlisted = TRUE },
  { "next-alien", N_ ("Next Alien"), NULL, "<Shift>k|Page_Down", .run = select_alien, 1,
    .unlisted = TRUE },
  { "previous-point", N_ ("Previous Point"), NULL, "j", .run = select_point, -1, .unlisted = TRUE },
  { "next-point", N_ ("Next Point"), NULL, "k", .run = select_point, 1, .unlisted = TRUE },
  { "raise-step", N_ ("Move Step Up"), NULL, "<Alt>Up", .run = move_step, -1, .unlisted = TRUE },
  { "lower-step", N_ ("Move Step Down"), NULL, "<Alt>Down", .run = move_step, 1, .unlisted = TRUE },
  { "delete-step", N_ ("Delete Step"), .run = delete_step, .unlisted = TRUE },
  { "delete-table", N_ ("Delete Shared Table"), .run = delete_table, .unlisted = TRUE },
  { "make-curve", N_ ("Make a Curve"), .run = make_curve, .unlisted = TRUE },
  { 0 },
};

static void
enable (PfPathEditor *editor, const char *names, gboolean enabled)
{
  g_auto (GStrv) each = g_strsplit (names, " ", 0);

  for (char **name = each; *name != NULL; name++)
    pf_page_set_enabled (editor->page, *name, enabled);
}

void
pf_path_commands_update (PfPathEditor *editor)
{
  const PfWave *wave = pf_path_editor_sync (editor);
  const PfStep *step = pf_path_editor_step (editor);
  const guint slot = pf_path_editor_slot (editor), count = wave != NULL ? wave->aliens.len : 0;
  const guint index = editor->gesture.selection.step;
  const gboolean has_alien = slot < count;

  enable (editor, "paste", wave != NULL);
  enable (editor, "previous-alien next-alien", count > 0);
  enable (editor,
          "reach-margins mirror-x mirror-y insert-point rotate-right rotate-left enlarge shrink "
          "delete-alien previous-point next-point",
          has_alien);
  enable (editor, "cut copy delete deselect", has_alien || step != NULL);
  enable (editor, "fill-formation", has_alien && count < PF_SLOTS);
  enable (editor, "detach", has_alien && pf_wave_leader_of (wave, slot) != slot);
  enable (editor, "raise-alien", has_alien && slot > 0);
  enable (editor, "lower-alien", has_alien && slot + 1 < count);
  enable (editor, "toggle-corner", editor->gesture.selection.point.kind != PF_POINT_NONE);
  enable (editor, "delete-step", step != NULL);
  enable (editor, "share-step", step != NULL && step->kind != PF_STEP_LOOP && editor->table == 0);
  enable (editor, "raise-step", step != NULL && index > 0);
  enable (editor, "lower-step", step != NULL && index + 1 < pf_path_editor_steps (editor)->len);
  enable (editor, "make-curve",
          step != NULL && step->kind == PF_STEP_OFFSETS && editor->table == 0);
  enable (editor, "delete-table", editor->table != 0);
  enable (editor, "reset-ship", pf_session_get_view (editor->session)->ship_track_length > 0);
}
