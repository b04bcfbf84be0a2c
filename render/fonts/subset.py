"""Makes the three fonts in this folder. Run it here, with Debian's
python3-fonttools, fonts-inter (4.0 beta 7) and fonts-dejavu-core (2.37).

regular.ttf and semibold.ttf are Inter, with its digits of equal width so that
live counts stand still. signs.ttf has the signs that Inter lacks, from DejaVu Sans.
"""

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

INTER = "/usr/share/fonts/opentype/inter/Inter-%s.otf"
DEJAVU = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

LETTERS = "20-7E,A0-17F,218-21B,302-304,386-3CE,3D5,3F5,400-45F,490-491"
SCRIPTS = "2B0,2B2,2B3,2B7,2B8,2E1-2E3,1D40,1D43,1D47-1D49,1D4F,1D50,1D56,1D57,1D62,2070-209C,2C7C"
SIGNS = "‐‑–—‖‘’‚“”„•…‰′″€\u2009\u202fℓℝ𝔼←↑→↓↔↦↵⇒⇧∂∆∇∈∏∑−∕∗∘∙√∛∝∞∣∥∫∼≈≠≡≤≥≪≫⊤⋅⋯⌊⌋⌈⌉⟨⟩■▲△▶▼◆○●★☆✓✕"
WANTED = set(subset.parse_unicodes(LETTERS + "," + SCRIPTS)) | set(map(ord, SIGNS))


def to_truetype(font: TTFont) -> None:
    """The PDF library embeds only TrueType outlines."""
    glyphs = {}
    for name, glyph in font.getGlyphSet().items():
        pen = TTGlyphPen(None)
        glyph.draw(Cu2QuPen(pen, max_err=2, reverse_direction=True))
        glyphs[name] = pen.glyph()
    del font["CFF "]
    font.sfntVersion = "\0\1\0\0"
    builder = FontBuilder(font=font)
    builder.isTTF = True
    builder.setupGlyf(glyphs)
    builder.setupMaxp()
    builder.setupHorizontalMetrics({n: (font["hmtx"][n][0], getattr(g, "xMin", 0)) for n, g in glyphs.items()})


def cut(font: TTFont, unicodes: set[int], path: str) -> None:
    options = subset.Options(layout_features=["kern"], hinting=False, notdef_outline=True)
    options.drop_tables += ["GSUB", "GDEF", "MATH", "FFTM"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=unicodes)
    cutter.subset(font)
    if "CFF " in font:
        to_truetype(font)
    if expectation := font.getBestCmap().get(ord("𝔼")):
        for table in font["cmap"].tables:
            table.cmap[0xE000] = expectation  # see render/pdf
    font.save(path)


for weight in "Regular", "SemiBold":
    inter = TTFont(INTER % weight, recalcTimestamp=False)
    gsub = inter["GSUB"].table
    tnum = next(r.Feature for r in gsub.FeatureList.FeatureRecord if r.FeatureTag == "tnum")
    tabular = gsub.LookupList.Lookup[tnum.LookupListIndex[0]].SubTable[0]
    tabular = getattr(tabular, "ExtSubTable", tabular).mapping
    digits = {c: tabular[inter.getBestCmap()[c]] for c in b"0123456789"}
    for table in inter["cmap"].tables:
        table.cmap.update(digits)
    missing = WANTED - set(inter.getBestCmap())
    cut(inter, WANTED, weight.lower() + ".ttf")

cut(TTFont(DEJAVU, recalcTimestamp=False), missing, "signs.ttf")
