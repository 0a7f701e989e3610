"""Read the votes in a post.

statements.py finds each place where the post seems to vote or unvote, and notes how it is marked
and phrased. standing.py tells whether one stands as a statement of its own, and hammer.py whether
its whole post is plain enough to end the day. They share sentences.py, and the signs in talk.py.
reader.py is the way in: it applies the game's markup rule, looks the names up, and says how sure
the last vote is.
answers.py reads a voter's answer to a question, and options.py the two kinds of vote that
eliminate nobody.
"""
