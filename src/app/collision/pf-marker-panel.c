/* The inspector's section for the selected marker. */
#include "pf-collision-editor.h"
#include "pf-command-button.h"
#include "pf-form.h"
#include "pf-widgets.h"

#include <glib/gi18n.h>

static gconstpointer
get_marker (const PfProject *project, gpointer data)
{
  const PfCollisionEditor *editor = data;
  const PfScene *scene =
      pf_project_scene (project, pf_session_get_selection (editor->session)->scene);

  return pf_list_find (&scene->markers, editor->tools.marker);
}

static gpointer
edit_marker (PfProject *draft, gpointer data)
{
  const PfCollisionEditor *editor = data;
  PfScene *scene = pf_project_edit_scene (draft, pf_session_get_selection (editor->session)->scene);

  return pf_list_edit_id (&scene->markers, editor->tools.marker);
}

static gboolean
shows_field (gconstpointer node, const PfField *field, gpointer data)
{
  const PfMarker *marker = node;

  if (field->offset == offsetof (PfMarker, to_scene))
    return marker->kind == PF_MARKER_EXIT;
  return marker->kind != PF_MARKER_START
         || (field->offset != offsetof (PfMarker, width_px)
             && field->offset != offsetof (PfMarker, height_px));
}

static void
on_field_changed (PfProject *draft, gpointer node, const PfField *field, gpointer data)
{
  const PfCollisionEditor *editor = data;
  PfMarker *exit = node;

  if (field->offset != offsetof (PfMarker, to_scene))
    return;

  const PfMarker *back =
      pf_marker_join (draft, pf_session_get_selection (editor->session)->scene, exit);

  if (back != NULL)
    pf_session_notify (editor->session, _ ("“%s” in “%s” now leads back here"), back->name,
                       pf_project_scene (draft, exit->to_scene)->name);
}

static const PfFormSource marker_source = { get_marker, edit_marker, shows_field,
                                            on_field_changed };

/* The drop-downs list @first, and then every marker of the scene. */
static void
list_markers (GtkWidget *drop_down, const PfScene *scene, const char *first, PfId selected)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  g_ptr_array_add (names, (gpointer) first);
  PF_LIST_FOR_EACH (PfMarker, marker, &scene->markers)
    g_ptr_array_add (names, marker->name);
  pf_drop_down_set_items (drop_down, (const char *const *) names->pdata,
                          pf_list_index (&scene->markers, selected) + 1);
}

static const PfMarker *
listed_marker (GtkWidget *drop_down, const PfScene *scene)
{
  return pf_list_get (&scene->markers, gtk_drop_down_get_selected (GTK_DROP_DOWN (drop_down)) - 1);
}

static void
on_marker_chosen (PfCollisionEditor *editor)
{
  if (editor->filling || !gtk_widget_get_mapped (editor->marker_list))
    return;

  const PfMarker *marker =
      listed_marker (editor->marker_list, pf_session_get_scene (editor->session));

  editor->tools.marker = marker != NULL ? marker->id : 0;
  if (marker != NULL && editor->test.walk == NULL)
    pf_canvas_scroll_to (editor->canvas, pf_marker_rect (marker));
  pf_collision_editor_refresh (editor);
}

static void
on_arrival_chosen (PfCollisionEditor *editor)
{
  if (editor->filling || !gtk_widget_get_mapped (editor->marker_arrival))
    return;

  g_autoptr (PfProject) draft = pf_session_begin (editor->session);
  PfMarker *exit = edit_marker (draft, editor);
  const PfScene *next = exit != NULL ? pf_project_scene (draft, exit->to_scene) : NULL;

  if (next == NULL)
    return;

  const PfMarker *arrival = listed_marker (editor->marker_arrival, next);

  exit->to_marker = arrival != NULL ? arrival->id : 0;
  pf_session_commit (editor->session, draft, _ ("Change Where an Exit Leads"), NULL);
}

void
pf_marker_panel_refresh (PfCollisionEditor *editor)
{
  const PfProject *project = pf_session_get_project (editor->session);
  const PfMarker *marker = get_marker (project, editor);
  const PfScene *next = marker != NULL && marker->kind == PF_MARKER_EXIT
                            ? pf_project_scene (project, marker->to_scene)
                            : NULL;

  list_markers (editor->marker_list, pf_session_get_scene (editor->session), _ ("None"),
                editor->tools.marker);
  gtk_widget_set_visible (editor->marker_details, marker != NULL);
  gtk_widget_set_visible (gtk_widget_get_parent (editor->marker_arrival), next != NULL);
  if (next != NULL)
    list_markers (editor->marker_arrival, next, _ ("Its start"), marker->to_marker);
  if (editor->marker_shown != editor->tools.marker)
    {
      pf_form_refresh (editor->marker_form);
      if (marker != NULL)
        gtk_expander_set_expanded (GTK_EXPANDER (editor->marker_section), TRUE);
    }
  editor->marker_shown = editor->tools.marker;
}

void
pf_marker_panel_add (PfCollisionEditor *editor)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *remove = pf_command_button_new (editor->page, "delete-marker", NULL);

  editor->marker_list = pf_drop_down_new (NULL);
  editor->marker_arrival = pf_drop_down_new (NULL);
  editor->marker_form = pf_form_new (editor->session, &marker_source, editor);
  editor->marker_details = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  gtk_widget_set_name (editor->marker_list, "marker");
  gtk_widget_set_name (editor->marker_arrival, "to_marker");
  g_signal_connect_swapped (editor->marker_list, "notify::selected", G_CALLBACK (on_marker_chosen),
                            editor);
  g_signal_connect_swapped (editor->marker_arrival, "notify::selected",
                            G_CALLBACK (on_arrival_chosen), editor);
  pf_widget_describe (remove, _ ("Delete Marker"), "Delete");
  gtk_box_append (GTK_BOX (editor->marker_details), editor->marker_form);
  gtk_box_append (GTK_BOX (editor->marker_details),
                  pf_row_new (_ ("Arrives at"), editor->marker_arrival));
  gtk_box_append (GTK_BOX (editor->marker_details), remove);
  gtk_box_append (GTK_BOX (box), pf_row_new (_ ("Selected"), editor->marker_list));
  gtk_box_append (GTK_BOX (box), editor->marker_details);
  editor->marker_section = pf_page_add_section (editor->page, _ ("Markers"), box, TRUE);
}
