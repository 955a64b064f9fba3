"""The settings with which the lesson leads into the Lab, from the file that its links use."""

import re

from hwr.site.files import WEB

LESSON = WEB / "lesson"
EXPERIMENTS = dict(re.findall(r'(\w+):\s+"(.+)",', (LESSON / "experiments.js").read_text("utf-8")))
