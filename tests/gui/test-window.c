#include "pf-gui.h"

static void
test_start_page (void)
{
  g_assert_null (pf_gui_open (NULL));
  pf_gui_screenshot ("start");
  pf_gui_click (pf_machines[1]->presets[0].name);
  g_assert_true (pf_session_get_project (pf_gui_session ())->machine == pf_machines[1]);
  pf_gui_screenshot ("new");
  pf_gui_click ("New Sprite");
  pf_gui_click ("Rename");
  pf_gui_type ("<b>&");
  pf_gui_screenshot ("rename");
  pf_gui_key ("Return");
  pf_gui_click ("view");
  pf_gui_screenshot ("view");
  pf_gui_pick ("aspect", "PAL");
  pf_gui_key ("Escape");
  pf_gui_key ("ctrl+s");
  pf_gui_choose_file (pf_test_scratch ("a"));
  pf_gui_screenshot ("saved");
  pf_gui_close ();
}

int
main (int argc, char **argv)
{
  pf_gui_init (&argc, &argv);
  g_test_add_func ("/window/start-page", test_start_page);
  return pf_gui_run ();
}
