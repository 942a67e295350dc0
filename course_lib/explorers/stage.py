"""Redraw a figure fast: keep its unchanging part as pixels, and paint only the rest on top."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from PIL import Image

from course_lib.plots.canvas import Picture


class Stage:
    """Whatever is on the picture now is scenery; what a drawing adds lasts for one frame.

    Scenery made with `animated=True` is painted in every frame, in z-order with the drawing, so it
    can be changed in place. Changing limits or titles repaints everything, which is much slower.
    """

    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._canvas: Any = picture.canvas
        for ax in picture.axes:
            ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())  # this turns autoscaling off
        self._scenery = set(self._artists())
        picture.draw_without_rendering()
        picture.set_layout_engine("none")
        self._view: list[tuple[Any, ...]] = []
        self._background = None

    def frame(self, draw: Callable[[], str]) -> tuple[bytes, str]:
        """The picture after `draw()`, as JPEG, and the caption that `draw` returned."""
        try:
            caption = draw()
            moving = [a for a in self._artists() if a not in self._scenery or a.get_animated()]
            self._restore_background(moving)
            for artist in sorted(moving, key=Artist.get_zorder):
                self._picture.draw_artist(artist)
        finally:
            for artist in self._artists():
                if artist not in self._scenery:
                    artist.remove()
            for ax in self._picture.axes:
                ax.containers.clear()
                ax.set_prop_cycle(None)  # or else a line's default colour would change each frame
        pixels, jpeg = self._canvas.buffer_rgba(), BytesIO()
        image = Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
        image.save(jpeg, "JPEG", quality=90, subsampling=0)
        return jpeg.getvalue(), caption

    @property
    def pixels(self) -> np.ndarray:
        return np.asarray(self._canvas.buffer_rgba())

    def _artists(self) -> list[Artist]:
        return [artist for ax in self._picture.axes for artist in ax.get_children()]

    def _restore_background(self, moving: list[Artist]) -> None:
        view = [
            (ax.get_xlim(), ax.get_ylim(), ax.get_title(), ax.get_xlabel(), ax.get_ylabel())
            for ax in self._picture.axes
        ]
        if view == self._view:
            self._canvas.restore_region(self._background)
            return
        shown = [artist for artist in moving if artist.get_visible()]
        for artist in shown:
            artist.set_visible(False)
        self._canvas.draw()
        for artist in shown:
            artist.set_visible(True)
        self._view, self._background = view, self._canvas.copy_from_bbox(self._picture.bbox)
