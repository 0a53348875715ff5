#include "pf-subject.h"

const PfPixels *
pf_subject_pixels (const PfProject *project, PfSubject subject)
{
  const PfTileset *tileset = pf_project_tileset (project, subject.item);
  const PfSprite *sprite = pf_project_sprite (project, subject.item);

  if (subject.kind == PF_SUBJECT_TILE && tileset != NULL)
    return pf_list_get (&tileset->tiles, (guint) subject.index);
  if (subject.kind == PF_SUBJECT_FRAME && sprite != NULL)
    return pf_list_get (&sprite->frames, (guint) subject.index);
  return NULL;
}

PfRect
pf_subject_bounds (const PfProject *project, PfSubject subject)
{
  const PfPixels *pixels = pf_subject_pixels (project, subject);
  const int32_t side = project->machine->tile_px;

  if (pixels != NULL)
    return (PfRect){ 0, 0, pixels->width, pixels->height };
  if (subject.kind != PF_SUBJECT_MAP || !pf_site_check (project, subject.site, NULL))
    return (PfRect){ 0 };

  const PfRect cells = pf_site_bounds (project, subject.site);

  return (PfRect){ 0, 0, cells.width * side, cells.height * side };
}

static gboolean
shows (const PfScene *scene, PfLayerRole role, PfId item)
{
  return scene->player == item || pf_scene_layer (scene, role)->tileset == item;
}

static PfSite
site_showing (const PfProject *project, PfId item, PfSite preferred)
{
  PfSite found = { 0 };

  if (item == 0 || shows (pf_project_scene (project, preferred.scene), preferred.role, item))
    return preferred;
  PF_LIST_FOR_EACH (PfScene, scene, &project->scenes)
    for (PfLayerRole role = 0; role < PF_LAYER_COUNT; role++)
      if (shows (scene, role, item)
          && (found.scene == 0 || (scene->id == preferred.scene && found.scene != scene->id)))
        found = (PfSite){ scene->id, role };
  return found.scene != 0 ? found : preferred;
}

PfColorRange
pf_subject_colors (const PfProject *project, PfSubject subject)
{
  const PfSite site = site_showing (project, subject.item, subject.site);
  const PfScene *scene = pf_project_scene (project, site.scene);
  const PfSprite *sprite = pf_project_sprite (project, subject.item);
  const PfTileset *tileset = pf_project_tileset (project, subject.item);

  if (sprite != NULL)
    return project->machine->sprite_colors (project, scene, sprite);

  PfColorRange colors = project->machine->layer_colors (project, scene, site.role, subject.line);

  if (tileset != NULL)
    colors.count = MIN (colors.count, 1 << tileset->planes);
  return colors;
}

static PfCell
with_line_unless_clear (uint8_t value, int32_t line)
{
  return value != 0 ? pf_cell_with_line (value, line) : 0;
}

static PfCell
get_in_picture (const PfSurface *surface, int32_t x, int32_t y)
{
  const PfPixelEasel *easel = (const PfPixelEasel *) surface;

  return with_line_unless_clear (pf_pixels_get (surface->data, x, y), easel->subject.line);
}

static void
set_in_picture (const PfSurface *surface, int32_t x, int32_t y, PfCell value)
{
  const PfPixelEasel *easel = (const PfPixelEasel *) surface;

  if (pf_pixels_get (surface->data, x, y) == (value & PF_PIXEL_BITS))
    return;
  pf_pixels_set (surface->data, x, y, value & PF_PIXEL_BITS);
  /* Now that it is someone's work, an import must not replace it unasked. */
  if (easel->subject.kind == PF_SUBJECT_FRAME)
    pf_project_edit_sprite (easel->draft, easel->subject.item)->placeholder = FALSE;
  else if (value != 0 && easel->draft->machine->palette_lines > 1)
    pf_tiles_note_line (pf_project_edit_tileset (easel->draft, easel->subject.item),
                        easel->subject.index, easel->subject.line);
}

static PfCell
get_in_map (const PfSurface *surface, int32_t x, int32_t y)
{
  const PfPixelEasel *easel = (const PfPixelEasel *) surface;
  const PfTileset *tileset = surface->data;
  const int32_t side = tileset->tile_px;
  const PfCell cell = pf_surface_get (&easel->cells.surface, x / side, y / side);

  return with_line_unless_clear (pf_tileset_pixel (tileset, cell, x % side, y % side),
                                 pf_cell_line (cell));
}

static int32_t
color_distance (uint32_t a, uint32_t b)
{
  int32_t sum = 0;

  for (int shift = 0; shift < 24; shift += 8)
    {
      const int32_t difference = (int32_t) (a >> shift & 0xFF) - (int32_t) (b >> shift & 0xFF);

      sum += difference * difference;
    }
  return sum;
}

static uint8_t
value_in_line (const PfPixelEasel *easel, PfCell pixel, int32_t line)
{
  const PfMachine *machine = easel->draft->machine;
  const uint8_t value = pixel & PF_PIXEL_BITS;

  if (value == 0 || pf_cell_line (pixel) == line)
    return value;

  const PfSite site = easel->subject.site;
  const PfScene *scene = pf_project_scene (easel->draft, site.scene);
  const PfColorRange to = machine->layer_colors (easel->draft, scene, site.role, line);
  const uint32_t rgb = pf_machine_range_rgb (
      machine, machine->layer_colors (easel->draft, scene, site.role, pf_cell_line (pixel)), value);
  int32_t best = 1;

  for (int32_t other = 2; other < to.count; other++)
    if (color_distance (rgb, pf_machine_range_rgb (machine, to, other))
        < color_distance (rgb, pf_machine_range_rgb (machine, to, best)))
      best = other;
  return (uint8_t) best;
}

static gboolean
needs_new_tile (const PfPixelEasel *easel, int32_t tile)
{
  return tile < 0
         || ((guint) tile < easel->known_tiles && pf_tile_use_total (&easel->uses[tile]) > 1);
}

static void
set_in_map (const PfSurface *surface, int32_t x, int32_t y, PfCell pixel)
{
  PfPixelEasel *easel = (PfPixelEasel *) surface;
  PfTileset *tileset = surface->data;
  const int32_t side = tileset->tile_px;
  const PfPoint inside = { x % side, y % side };
  PfCell cell = pf_surface_get (&easel->cells.surface, x / side, y / side);

  if (pf_cell_tile (cell) < 0)
    cell = pf_cell_with_line (cell, pf_cell_line (pixel));

  const uint8_t value = value_in_line (easel, pixel, pf_cell_line (cell));

  if (easel->error != NULL || value == pf_tileset_pixel (tileset, cell, inside.x, inside.y))
    return;
  if (needs_new_tile (easel, pf_cell_tile (cell)))
    {
      cell =
          pf_cell_with_tile (cell, pf_tiles_append (tileset, pf_cell_tile (cell), &easel->error));
      if (easel->error != NULL)
        return;
      pf_surface_set (&easel->cells.surface, x / side, y / side, cell);
    }
  if ((guint) pf_cell_tile (cell) < tileset->tiles.len)
    pf_pixels_set (pf_list_edit (&tileset->tiles, pf_cell_tile (cell)),
                   cell & PF_CELL_HFLIP ? side - 1 - inside.x : inside.x,
                   cell & PF_CELL_VFLIP ? side - 1 - inside.y : inside.y, value);
}

PfPixelEasel
pf_pixel_easel_new (PfProject *draft, PfSubject subject)
{
  PfPixelEasel easel = {
    .surface = { pf_subject_bounds (draft, subject), get_in_picture, set_in_picture },
    .draft = draft,
    .subject = subject,
  };

  if (pf_rect_is_empty (easel.surface.bounds))
    return easel;
  if (subject.kind == PF_SUBJECT_FRAME)
    easel.surface.data =
        pf_list_edit (&pf_project_edit_sprite (draft, subject.item)->frames, subject.index);
  else if (subject.kind == PF_SUBJECT_TILE)
    easel.surface.data =
        pf_list_edit (&pf_project_edit_tileset (draft, subject.item)->tiles, subject.index);
  else
    {
      easel.cells =
          pf_easel_for_showing (draft, subject.site, pf_site_bounds (draft, subject.site));
      easel.surface = (PfSurface){ easel.surface.bounds, get_in_map, set_in_map,
                                   pf_project_edit_tileset (draft, subject.item) };
    }
  return easel;
}

void
pf_pixel_easel_unshare (PfPixelEasel *easel, const PfTileUse *uses, guint tiles)
{
  easel->uses = uses;
  easel->known_tiles = tiles;
}

void
pf_pixel_easel_clear (PfPixelEasel *easel)
{
  pf_easel_clear (&easel->cells);
  g_clear_error (&easel->error);
}
