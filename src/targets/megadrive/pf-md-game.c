#include "pf-md-game.h"

#include "pf-bytes.h"
#include "pf-walk.h"

/* Seeking aliens aim their corner at this point of the ship's coordinates. */
static const PfPoint ship_aim = { 54, 14 };

PfGeometry
pf_md_geometry (const PfScene *scene)
{
  const PfMegadriveScreen *settings = scene->screen;
  const PfPoint size = pf_megadrive.screen_px (scene), ship = pf_megadrive.sprite_px;
  const PfPoint origin = { settings->wave_x_px, settings->wave_y_px };
  const PfPoint ship_origin = { origin.x + ship_aim.x, origin.y + ship_aim.y };
  const PfRect screen = { 0, 0, size.x, size.y };
  const PfRect flown = { -ship_origin.x, -ship_origin.y, size.x - ship.x + 1, size.y - ship.y + 1 };

  /* The VDP clips sprites, so aliens may also leave by the top and the bottom. */
  const int32_t top = MIN (0, -origin.y - 64), bottom = MAX (168, size.y - origin.y + 32);

  /* The engine can only aim at a ship within these. */
  const PfRect aimed = { 2 - ship_aim.x, -ship_aim.y, 383, 495 };

  return (PfGeometry){
    .picture_px = size,
    .window_px = screen,
    .play_px = screen,
    .path_origin_px = origin,
    .legal_px = { 0, top, 385, bottom - top + 1 },
    .ship_origin_px = ship_origin,
    .ship_range_px = pf_rect_union (pf_rect_intersect (flown, aimed),
                                    (PfRect){ PF_SHIP_AT_REST.x, PF_SHIP_AT_REST.y, 1, 1 }),
    .pal_aspect = settings->h32 ? 1.3862 : 1.1090,
    .ntsc_aspect = settings->h32 ? 8.0 / 7 : 32.0 / 35,
  };
}

int32_t
pf_md_scroll (int32_t camera_px, int32_t rate_percent)
{
  const int32_t hundreds = pf_floor_div (camera_px, 100);

  return hundreds * rate_percent + (camera_px - hundreds * 100) * rate_percent / 100;
}

static PfFigure
figure_of (const PfMdPlan *plan, const PfView *view)
{
  if (view->has_figure)
    return view->figure;
  return (PfFigure){ pf_walk_start (plan->project, plan->scene),
                     pf_walk_standing_frame (plan->player.sprite) };
}

static int32_t
follow (int32_t at_px, int32_t sprite_px, int32_t screen_px, int32_t cells)
{
  return MAX (MIN (at_px + sprite_px / 2 - screen_px / 2, cells * PF_MD_CELL_PX - screen_px), 0);
}

static PfPoint
camera_of (const PfMdPlan *plan, const PfView *view, const PfMoment *moment)
{
  const PfScene *scene = plan->scene;
  const PfSprite *player = plan->player.sprite;
  const PfPoint screen = plan->screen.size_px;

  if (view->has_camera || view->kind == PF_VIEW_SCENERY)
    return view->camera_px;
  if (scene->scroll_px > 0)
    {
      const int64_t fields = 2 * (int64_t) moment->scroll_tick + (view->second_field ? 1 : 0);

      return (PfPoint){ (int32_t) (fields * scene->scroll_px / 2 % PF_MD_CAMERA_WRAP_PX), 0 };
    }
  if (player == NULL)
    return (PfPoint){ 0, 0 };

  const PfPoint at = figure_of (plan, view).at_px;

  return (PfPoint){ follow (at.x, player->width_px, screen.x, scene->columns),
                    follow (at.y, player->height_px, screen.y, scene->rows) };
}

/* @sprite gives all but the piece; its place is the whole actor's. */
static void
add_actor (const PfMdScreen *screen, PfMdSprite sprite, PfMdAction *action)
{
  const PfSprite *art = sprite.actor->sprite;
  const PfPoint corner = sprite.at_px;

  if (art == NULL)
    return;
  sprite.frame = pf_floor_mod (sprite.frame, (int32_t) art->frames.len);
  sprite.flags |= pf_md_sprite_flags (art);
  for (int32_t i = 0; i < pf_md_piece_count (art); i++)
    {
      const PfMdPiece piece = pf_md_piece (art, i);
      const int32_t top = piece.cells.y * PF_MD_CELL_PX,
                    height = piece.cells.height * PF_MD_CELL_PX;
      const PfRect area = {
        corner.x + piece.cells.x * PF_MD_CELL_PX,
        corner.y + (sprite.flags & PF_VDP_VFLIP ? art->height_px - top - height : top),
        piece.cells.width * PF_MD_CELL_PX,
        height,
      };
      const PfRect shown =
          pf_rect_intersect (area, (PfRect){ 0, 0, screen->size_px.x, screen->size_px.y });

      if (pf_rect_is_empty (shown))
        continue;
      sprite.piece = piece;
      sprite.at_px = (PfPoint){ area.x, area.y };
      if (action->wanted_sprites++ < screen->sprite_limit)
        action->sprites[action->sprite_count++] = sprite;
      else
        for (int32_t y = shown.y; y < shown.y + shown.height; y++)
          action->left_out[y] |= 1 << sprite.owner;
    }
}

static void
add_player (const PfMdPlan *plan, const PfView *view, const PfMoment *moment, PfMdAction *action)
{
  PfMdSprite sprite = { .actor = &plan->player, .owner = PF_SLOTS };

  if (plan->scene->scroll_px > 0 && !view->has_figure)
    {
      const PfPoint origin = pf_md_geometry (plan->scene).ship_origin_px;

      sprite.at_px = (PfPoint){ origin.x + moment->ship.x, origin.y + moment->ship.y };
    }
  else
    {
      const PfFigure figure = figure_of (plan, view);

      sprite.frame = figure.frame;
      sprite.at_px =
          (PfPoint){ figure.at_px.x - action->camera_px.x, figure.at_px.y - action->camera_px.y };
    }
  add_actor (&plan->screen, sprite, action);
}

static void
add_aliens (const PfMdPlan *plan, const PfMoment *moment, PfMdAction *action)
{
  const PfMegadriveScreen *settings = &plan->screen.settings;

  for (int32_t i = 0; i < PF_SLOTS; i++)
    {
      const PfSlot *slot = &moment->slots[i];
      const PfMdSprite sprite = {
        .actor = &plan->aliens[slot->sprite & PF_SPRITE_NUMBER],
        .frame = slot->frame,
        .at_px = { slot->x + settings->wave_x_px, slot->y + settings->wave_y_px },
        .flags = slot->sprite & PF_SPRITE_UPSIDE_DOWN ? PF_VDP_VFLIP : 0,
        .owner = i,
      };

      if (slot->x != 0)
        add_actor (&plan->screen, sprite, action);
    }
}

void
pf_md_act (const PfMdPlan *plan, const PfView *view, const PfMoment *moment, PfMdAction *action)
{
  const gboolean in_game = view->kind == PF_VIEW_GAME;

  *action = (PfMdAction){ .camera_px = camera_of (plan, view, moment) };
  if (!(view->hidden & PF_HIDE_PLAYER)
      && (in_game || (view->kind == PF_VIEW_SCENERY && view->has_figure)))
    add_player (plan, view, moment, action);
  if (!(view->hidden & PF_HIDE_ALIENS) && in_game)
    add_aliens (plan, moment, action);
}

int32_t
pf_md_sprite_tile (const PfMdSprite *sprite)
{
  return sprite->actor->first_tile + sprite->frame * pf_md_frame_tiles (sprite->actor->sprite)
         + sprite->piece.first_tile;
}

void
pf_md_write_sprite_table (const PfMdAction *action, const int32_t *tiles, uint8_t *table)
{
  memset (table, 0, PF_VDP_SPRITE_BYTES); /* an empty list is one sprite above the screen */
  for (int32_t i = 0; i < action->sprite_count; i++)
    {
      const PfMdSprite *sprite = &action->sprites[i];
      const int32_t tile = tiles != NULL ? tiles[i] : pf_md_sprite_tile (sprite);
      uint8_t *entry = &table[i * PF_VDP_SPRITE_BYTES];

      pf_put_word (entry, sprite->at_px.y + PF_VDP_SPRITE_ORIGIN);
      pf_put_word (entry + 2,
                   pf_md_piece_size_word (sprite->piece) | (i + 1) % action->sprite_count);
      pf_put_word (entry + 4, sprite->flags | (tile & PF_VDP_TILE_MASK));
      pf_put_word (entry + 6, sprite->at_px.x + PF_VDP_SPRITE_ORIGIN);
    }
}
