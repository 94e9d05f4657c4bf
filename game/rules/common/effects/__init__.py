"""The one pipeline for effects.

`exposure` works out what an ability can do to one piece, with no dice. `resolving` rolls that out and `expecting`
gives its chances, so the result, the odds and the computer's choice rest on the same arithmetic.
"""
