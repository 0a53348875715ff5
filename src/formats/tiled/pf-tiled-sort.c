#include "pf-tiled-planes.h"

#include <glib/gi18n.h>

#define WORD(words) "(^|[^a-z])(" words ")($|[^a-z])"

/* A run of layers with one name, such as "town low" and "town high". */
typedef struct
{
  char *name;
  const PfTiledLayer *first; /* that is drawn */
  PfLayerRole role;
} Family;

static gboolean
matches (const char *pattern, const char *name)
{
  return g_regex_match_simple (pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

gboolean
pf_tiled_names_collision (const char *name)
{
  return matches ("collision|^ *solids? *$", name);
}

static gboolean
names_back (const char *name)
{
  return matches ("background|" WORD ("back|bg|b"), name);
}

static gboolean
names_fixed (const char *name)
{
  return matches ("^ *(window|panel|hud) *$", name);
}

/* The name in lower case, without the last word if that is one of SGDK's. */
static char *
split_name (const char *name, PfPartKind *kind)
{
  static const struct
  {
    const char *word;
    PfPartKind kind;
  } endings[] = { { "low", PF_PART_PLAIN },
                  { "high", PF_PART_HIGH },
                  { "priority", PF_PART_PRIORITY },
                  { "prio", PF_PART_PRIORITY } };
  char *stem = g_strstrip (g_strdelimit (g_ascii_strdown (name, -1), "_-\t", ' '));
  char *last = strrchr (stem, ' ') != NULL ? strrchr (stem, ' ') + 1 : stem;

  *kind = PF_PART_PLAIN;
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_equal (last, endings[i].word))
      {
        *kind = endings[i].kind;
        *last = '\0';
      }
  return g_strchomp (stem);
}

static void
clear_family (gpointer family)
{
  g_free (((Family *) family)->name);
}

static guint
find_family (GArray *families, char *name)
{
  for (guint i = 0; i < families->len; i++)
    if (g_str_equal (g_array_index (families, Family, i).name, name))
      {
        g_free (name);
        return i;
      }
  return g_array_append_vals (families, &(Family){ name }, 1)->len - 1;
}

/* How many of the scrolling families, from the rearmost, make up the back layer. */
static guint
count_back (const GPtrArray *scrolling)
{
  const Family *const *families = (const Family *const *) scrolling->pdata;
  guint named = 0, slower = 0;

  if (scrolling->len == 0)
    return 0;
  for (guint i = 0; i < scrolling->len; i++)
    {
      if (names_back (families[i]->name))
        named = i + 1;
      if (families[i]->first->parallax_x != families[scrolling->len - 1]->first->parallax_x)
        slower = i + 1;
    }
  return slower ?: named ?: scrolling->len > 1;
}

static void
give_roles (PfTiledMap *map, GArray *families)
{
  g_autoptr (GPtrArray) scrolling = g_ptr_array_new ();
  guint drawn = 0;

  for (guint i = 0; i < families->len; i++)
    drawn += g_array_index (families, Family, i).first != NULL;
  for (guint i = 0; i < families->len; i++)
    {
      Family *family = &g_array_index (families, Family, i);

      family->role = PF_LAYER_FIXED;
      if (family->first != NULL && (drawn == 1 || !names_fixed (family->name)))
        g_ptr_array_add (scrolling, family);
    }

  const guint back = count_back (scrolling);

  for (guint i = 0; i < scrolling->len; i++)
    {
      Family *family = scrolling->pdata[i];

      family->role = i < back ? PF_LAYER_BACK : PF_LAYER_FRONT;
      if (i != 0 && i != back)
        pf_import_note (map->import, _ ("“%s” was drawn together with the layer behind it."),
                        family->first->name);
    }
}

GArray *
pf_tiled_sort_layers (PfTiledMap *map)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (PfTiledPart));
  g_autoptr (GArray) families = g_array_new (FALSE, FALSE, sizeof (Family));
  guint family_of[PF_MAX_TILED_LAYERS] = { 0 };

  g_array_set_clear_func (families, clear_family);
  for (guint i = 0; i < map->layers->len; i++)
    {
      PfTiledPart part = { &g_array_index (map->layers, PfTiledLayer, i) };

      if (part.layer->gids != NULL ? pf_tiled_names_collision (part.layer->name)
                                   : pf_tiled_is (part.layer->node, "image", ""))
        continue;
      family_of[parts->len] = find_family (families, split_name (part.layer->name, &part.kind));

      Family *family = &g_array_index (families, Family, family_of[parts->len]);

      if (part.kind != PF_PART_PRIORITY && !part.layer->visible)
        {
          pf_import_note (map->import, _ ("“%s” is hidden, so it was left out."), part.layer->name);
          continue;
        }
      if (part.kind != PF_PART_PRIORITY && family->first == NULL)
        family->first = part.layer;
      g_array_append_val (parts, part);
    }
  give_roles (map, families);
  for (guint i = parts->len; i-- > 0;)
    {
      PfTiledPart *part = &g_array_index (parts, PfTiledPart, i);
      const Family *family = &g_array_index (families, Family, family_of[i]);

      part->role = family->role;
      if (part->kind != PF_PART_PRIORITY || (family->first != NULL && map->machine->has_priority))
        continue;
      pf_import_note (map->import,
                      family->first == NULL
                          ? _ ("“%s” was left out: no layer has the rest of its name.")
                          : _ ("“%s” was left out: this machine's cells have no priority."),
                      part->layer->name);
      g_array_remove_index (parts, i);
    }
  return parts;
}
