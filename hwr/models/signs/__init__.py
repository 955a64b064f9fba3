"""The model of a Text project: the text reader, with a matcher beside it for the user's own signs.

settings  every number that decides between the two
sorting   whether a labelled drawing is a sign or writing, and which of the two learns it
weighing  a guess from both answers
words     the same for the words of a line
parts     the arrays of several models as those of one
model     puts these together

It knows the reader and the matcher only as a `Model` each.
"""
