#include "pf-kind-surface.h"

#define BLOCK 64

static int32_t
block_count (PfRect bounds)
{
  return pf_ceil_div (bounds.width, BLOCK) * pf_ceil_div (bounds.height, BLOCK);
}

static uint8_t
kind_of_scenery (const PfKindSurface *kinds, int32_t x, int32_t y)
{
  uint8_t **block =
      &kinds->blocks[y / BLOCK * pf_ceil_div (kinds->surface.bounds.width, BLOCK) + x / BLOCK];

  if (*block == NULL)
    {
      *block = g_malloc ((gsize) BLOCK * BLOCK);
      pf_scene_read_kinds (kinds->unpainted, pf_project_scene (kinds->unpainted, kinds->scene->id),
                           (PfRect){ x - x % BLOCK, y - y % BLOCK, BLOCK, BLOCK }, *block);
    }
  return (*block)[y % BLOCK * BLOCK + x % BLOCK];
}

static PfCell
get (const PfSurface *surface, int32_t x, int32_t y)
{
  const PfKindSurface *kinds = (const PfKindSurface *) surface;
  const PfCell cell = pf_grid_get (kinds->scene->collision->cells, x, y);

  return cell & (PF_CELL_BY_HAND | PF_CELL_KIND) ? cell & PF_CELL_KIND
                                                 : kind_of_scenery (kinds, x, y);
}

static void
set (const PfSurface *surface, int32_t x, int32_t y, PfCell kind)
{
  const PfKindSurface *kinds = (const PfKindSurface *) surface;
  PfCollision *collision = PF_EDIT (kinds->scene->collision);
  /* Erasing where there is nothing must not punch a hole in a pattern that is placed there later.
   */
  const gboolean follows =
      kind == PF_KIND_OF_SCENERY || (kind == 0 && !kind_of_scenery (kinds, x, y));

  pf_grid_set (PF_EDIT (collision->cells), x, y, follows ? 0 : PF_CELL_BY_HAND | kind);
}

PfKindSurface *
pf_kind_surface_new (PfProject *draft, PfId scene)
{
  PfKindSurface *kinds = g_new0 (PfKindSurface, 1);

  kinds->unpainted = pf_node_copy (draft);

  PfCollision *bare = PF_EDIT (pf_project_edit_scene (kinds->unpainted, scene)->collision);
  const PfRect bounds = pf_grid_bounds (bare->cells);

  PF_TAKE (bare->cells, pf_grid_new (bounds.width, bounds.height));
  kinds->surface = (PfSurface){ bounds, get, set };
  kinds->scene = pf_project_edit_scene (draft, scene);
  kinds->blocks = g_new0 (uint8_t *, block_count (bounds));
  return kinds;
}

void
pf_kind_surface_free (PfKindSurface *kinds)
{
  if (kinds == NULL)
    return;
  for (int32_t i = 0; i < block_count (kinds->surface.bounds); i++)
    g_free (kinds->blocks[i]);
  g_free (kinds->blocks);
  pf_node_unref (kinds->unpainted);
  g_free (kinds);
}
