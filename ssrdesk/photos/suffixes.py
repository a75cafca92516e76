"""Which file names are worth opening. Content, not the name, then picks the decoder."""


def _suffixes(names: str) -> frozenset[str]:
    return frozenset(f".{name}" for name in names.split())


JPEG_SUFFIXES = _suffixes("jpg jpeg jpe jfif")
HEIF_SUFFIXES = _suffixes("heic heif hif")
RAW_SUFFIXES = _suffixes(
    "3fr arw cr2 cr3 crw dcr dng erf fff iiq kdc mef mos mrw nef nrw orf pef raf rw2 rwl sr2 srf srw"
)
PHOTO_SUFFIXES = (
    JPEG_SUFFIXES | HEIF_SUFFIXES | RAW_SUFFIXES | _suffixes("avif bmp gif jp2 jxl mpo png tif tiff webp")
)
TWIN_SUFFIXES = JPEG_SUFFIXES | HEIF_SUFFIXES  # what a camera or a developer puts beside a RAW file
SIDECAR_SUFFIXES = _suffixes("aae dop pp3 thm xmp")
