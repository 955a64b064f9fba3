"""The text reader: ink → rows → strips → a convolutional network → CTC → words.

Read it in this order: model, network, reader, languages, words; then adaptation and
writer. The rest makes up lines to practise on: their text, their glyphs, and the hand.
"""
