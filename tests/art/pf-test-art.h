#pragma once

#include "pf-project-file.h"
#include "pf-test.h"

static inline const char *
pf_test_example_path (const char *name)
{
  g_autofree char *relative = g_strconcat ("data/examples/", name, PF_PROJECT_SUFFIX, NULL);

  return pf_test_source (relative);
}

static inline PfProject *
pf_test_example (const char *name)
{
  g_autoptr (GError) error = NULL;
  PfProject *project = pf_project_load (pf_test_example_path (name), &error);

  g_assert_no_error (error);
  return project;
}

/* The id of the item with this name, which must be there. */
static inline PfId
pf_test_id_named (const PfList *items, const char *name)
{
  const PfItem *item = pf_list_find_named (items, name);

  g_assert_nonnull (item);
  return item->id;
}

/* Rows of values, in hexadecimal with a dot for 0, each followed by a space. */
static inline void
pf_test_assert_corner (const PfPixels *pixels, const char *expected)
{
  const int32_t width = (int32_t) strcspn (expected, " ");
  g_autoptr (GString) actual = g_string_new (NULL);

  for (int32_t y = 0; actual->len < strlen (expected); y++)
    {
      for (int32_t x = 0; x < width; x++)
        g_string_append_c (actual, ".123456789ABCDEF"[pf_pixels_get (pixels, x, y) % 16]);
      g_string_append_c (actual, ' ');
    }
  g_assert_cmpstr (actual->str, ==, expected);
}
