#include "pf-ilbm-private.h"

#include "pf-bytes.h"
#include "pf-error.h"

#include <glib/gi18n.h>

typedef struct
{
  const uint8_t *data;
  gsize size;
} Chunk;

typedef struct
{
  int32_t width, height;
  guint planes, masking, packing, transparent;
  uint32_t view_modes;
  gboolean chunky;
} Header;

gboolean
pf_ilbm_detect (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  return size >= 12 && memcmp (data, "FORM", 4) == 0
         && (memcmp (data + 8, "ILBM", 4) == 0 || memcmp (data + 8, "PBM ", 4) == 0);
}

/* A chunk that claims more than the file holds gets what there is. */
static Chunk
find_chunk (GBytes *bytes, const char *name)
{
  gsize size;
  const uint8_t *data = g_bytes_get_data (bytes, &size);

  for (gsize at = 12; at + 8 <= size;)
    {
      const gsize length = MIN (pf_get_long (data + at + 4), size - at - 8);

      if (memcmp (data + at, name, 4) == 0)
        return (Chunk){ data + at + 8, length };
      at += 8 + length + (length & 1);
    }
  return (Chunk){ 0 };
}

static gboolean
read_header (GBytes *bytes, Header *header, GError **error)
{
  const Chunk bmhd = find_chunk (bytes, "BMHD"), camg = find_chunk (bytes, "CAMG");

  if (!pf_ilbm_detect (bytes) || bmhd.size < BMHD_BYTES)
    return pf_fail (
        error,
        _ ("the IFF file has no picture header (BMHD); save it again as an ILBM picture or brush"));

  *header = (Header){
    .width = pf_get_word (bmhd.data),
    .height = pf_get_word (bmhd.data + 2),
    .planes = bmhd.data[8],
    .masking = bmhd.data[9],
    .packing = bmhd.data[10],
    .transparent = pf_get_word (bmhd.data + 12),
    .view_modes = camg.size >= 4 ? pf_get_long (camg.data) : 0,
    .chunky = ((const char *) g_bytes_get_data (bytes, NULL))[8] == 'P',
  };
  if (header->planes == 0
      || (header->planes > 8 && (header->chunky || (header->planes != 24 && header->planes != 32))))
    return pf_fail (error, _ ("the picture has %u planes; save it with 1 to 8, 24 or 32"),
                    header->planes);
  if (header->packing > BYTE_RUN)
    return pf_fail (error,
                    _ ("the picture uses compression %u; save it with ByteRun1 or with none"),
                    header->packing);
  return pf_picture_check_size (header->width, header->height, error);
}

/* Some programs let a run cross the end of a row, so the body is unpacked as one. */
static gboolean
unpack (Chunk body, uint8_t *out, gsize size)
{
  gsize from = 0, to = 0;

  while (to < size && from + 1 < body.size)
    {
      const guint code = body.data[from++];

      if (code < 128)
        {
          const gsize count = MIN (MIN (code + 1, size - to), body.size - from);

          memcpy (out + to, body.data + from, count);
          from += count;
          to += count;
        }
      else if (code > 128)
        {
          const gsize count = MIN (257 - code, size - to);

          memset (out + to, body.data[from++], count);
          to += count;
        }
    }
  return to == size;
}

static uint8_t *
read_body (Chunk body, const Header *header, gsize size)
{
  if (body.size == 0 || body.size * (header->packing == BYTE_RUN ? LONGEST_RUN / 2 : 1) < size)
    return NULL;
  if (header->packing == UNPACKED)
    return g_memdup2 (body.data, size);

  g_autofree uint8_t *out = g_malloc (size);

  return unpack (body, out, size) ? g_steal_pointer (&out) : NULL;
}

static void
read_palette (Chunk cmap, const Header *header, PfPicture *picture)
{
  const guint reach = 1U << MIN (header->planes, 8);
  uint32_t low_nibbles = 0;

  picture->palette_length = cmap.size >= 3 ? MIN (cmap.size / 3, PF_PICTURE_COLOURS) : reach;
  for (guint i = 0; i < picture->palette_length; i++)
    {
      const uint8_t grey = (uint8_t) (i * 255 / (reach - 1));

      picture->palette[i] = cmap.size >= 3 ? pf_argb (0xFF, cmap.data[3 * i], cmap.data[3 * i + 1],
                                                      cmap.data[3 * i + 2])
                                           : pf_argb (0xFF, grey, grey, grey);
      low_nibbles |= picture->palette[i] & 0x0F0F0F;
    }
  /* Old programs wrote the Amiga's $ECA as $E0C0A0. */
  for (guint i = 0; low_nibbles == 0 && i < picture->palette_length; i++)
    picture->palette[i] |= picture->palette[i] >> 4 & 0x0F0F0F;

  picture->half_brite =
      header->planes == 6 && !header->chunky && !(header->view_modes & CAMG_HAM)
      && ((header->view_modes & CAMG_HALF_BRITE) || picture->palette_length <= 32);
  if (picture->half_brite)
    {
      for (guint i = 0; i < 32; i++)
        picture->palette[32 + i] = PF_OPAQUE | (picture->palette[i] >> 5 & 0x070707) * 17;
      picture->palette_length = 64;
    }
}

static uint32_t
get_pixel (const uint8_t *row, gsize plane_bytes, guint planes, int32_t x)
{
  uint32_t value = 0;

  for (guint plane = 0; plane < planes; plane++)
    value |= (row[plane * plane_bytes + x / 8] >> (7 - x % 8) & 1U) << plane;
  return value;
}

/* The top two bits choose a palette entry, or which channel of the last colour to replace. */
static uint32_t
hold_and_modify (const PfPicture *picture, uint32_t last, uint32_t value, guint planes)
{
  static const guint channel_shifts[] = { 0, 0, 16, 8 };
  const guint bits = planes > 6 ? 6 : 4;
  const uint32_t data = value & ((1U << bits) - 1);
  const guint shift = channel_shifts[value >> bits & 3];

  if (value >> bits == 0)
    return picture->palette[data];
  return (last & ~(0xFFU << shift)) | (data << (8 - bits) | data >> (2 * bits - 8)) << shift;
}

static void
read_row (PfPicture *picture, const Header *header, const uint8_t *row, gsize at)
{
  const gsize plane_bytes = plane_row_bytes (header->width);
  uint32_t held = picture->palette[0];

  for (int32_t x = 0; x < header->width; x++, at++)
    {
      const uint32_t value =
          header->chunky ? row[x] : get_pixel (row, plane_bytes, header->planes, x);

      if (picture->indices != NULL)
        picture->indices[at] = (uint8_t) value;
      else if (header->planes > 8)
        picture->colours[at] =
            pf_argb (header->planes == 32 ? value >> 24 : 0xFF, value, value >> 8, value >> 16);
      else
        picture->colours[at] = held = hold_and_modify (picture, held, value, header->planes);
      if (picture->mask != NULL)
        picture->mask[at] = (uint8_t) get_pixel (row + header->planes * plane_bytes, 0, 1, x);
    }
}

PfPicture *
pf_ilbm_read (GBytes *bytes, GError **error)
{
  Header header = { 0 };

  if (!read_header (bytes, &header, error))
    return NULL;

  const gboolean masked = header.masking == MASK_PLANE && !header.chunky;
  const gsize row_bytes = header.chunky ? (gsize) (header.width + 1) / 2 * 2
                                        : plane_row_bytes (header.width) * (header.planes + masked);
  g_autofree uint8_t *body =
      read_body (find_chunk (bytes, "BODY"), &header, row_bytes * header.height);

  if (body == NULL)
    {
      (void) pf_fail (error, _ ("the picture's pixels (BODY) are missing or cut short; save it "
                                "again from the program that made it"));
      return NULL;
    }

  const gboolean ham = (header.view_modes & CAMG_HAM) && header.planes >= 5 && !header.chunky;
  const Chunk grab = find_chunk (bytes, "GRAB");
  PfPicture *picture = header.planes > 8 || ham
                           ? pf_picture_new_true_colour (header.width, header.height)
                           : pf_picture_new_indexed (header.width, header.height);

  read_palette (find_chunk (bytes, "CMAP"), &header, picture);
  if (masked)
    picture->mask = g_malloc (pf_picture_area (picture));
  if (header.masking >= MASK_COLOUR && picture->indices != NULL
      && header.transparent < PF_PICTURE_COLOURS)
    picture->palette[header.transparent] &= ~PF_OPAQUE;
  picture->is_brush = grab.size >= 4;
  if (picture->is_brush)
    picture->handle_px =
        (PfPoint){ (int16_t) pf_get_word (grab.data), (int16_t) pf_get_word (grab.data + 2) };
  for (int32_t y = 0; y < header.height; y++)
    read_row (picture, &header, body + y * row_bytes, (gsize) y * header.width);
  return picture;
}
