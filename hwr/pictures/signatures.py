"""Tells a picture from a file of drawings by its first bytes."""

import re

# PNG, JPEG, GIF, BMP, WebP and TIFF; then AVIF and HEIC.
_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|II\*\0|MM\0\*"
    rb"|....ftyp(?:avi[fs]|hei[cx]|mif1)",
    re.DOTALL,
)


def is_picture(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))
