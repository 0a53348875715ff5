/* Edits to a sprite's frames that keep its named animations round the same pictures. */
#pragma once

#include "pf-sprite.h"

#define PF_MAX_SPRITE_PIXELS (64 << 20) /* in all its frames */

/* Puts a copy of frame @after, or a blank one, behind it and in the same animations. @after is -1
 * in a sprite that has no frames. */
gboolean pf_frames_insert (PfSprite *sprite, int32_t after, gboolean copy, GError **error);

/* An animation of nothing but this frame goes too. */
void pf_frames_remove (PfSprite *sprite, int32_t frame);

/* The frame joins the animations that it is dropped into, and leaves those that it is taken out
 * of. An animation of nothing but this frame follows it. */
void pf_frames_move (PfSprite *sprite, int32_t from, int32_t to);

/* Crops or pads every frame. @anchor is 0, 1 or 2 on each axis: the start, the middle or the end
 * stays in place. */
gboolean pf_frames_resize (PfSprite *sprite, PfPoint size_px, PfPoint anchor, GError **error);

/* The frame that shows after so long. A NULL @animation plays them all. */
int32_t pf_frames_playing (const PfSprite *sprite, const PfAnimation *animation, int64_t ms);
