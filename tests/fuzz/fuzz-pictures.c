#include "pf-fuzz.h"

#include "pf-aseprite.h"
#include "pf-ilbm.h"
#include "pf-palette-file.h"
#include "pf-png.h"

static void
fuzz_png (GBytes *input)
{
  pf_picture_free (pf_png_read (input, NULL));
}

static void
fuzz_ilbm (GBytes *input)
{
  pf_picture_free (pf_ilbm_read (input, NULL));
}

static void
fuzz_aseprite (GBytes *input)
{
  g_autoptr (PfArtFile) art = pf_aseprite_read (input, NULL, NULL);

  g_assert_true (art == NULL || art->frames->len > 0);
}

static void
fuzz_palette (GBytes *input)
{
  PfPaletteFile palette;

  pf_palette_file_read ("input.hex", input, &palette, NULL);
  pf_palette_file_read ("input.act", input, &palette, NULL);
}

const PfFuzzTarget pf_fuzz_picture_targets[] = {
  { "png", fuzz_png },
  { "ilbm", fuzz_ilbm },
  { "aseprite", fuzz_aseprite },
  { "palette", fuzz_palette },
  { 0 },
};
