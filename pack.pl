name(pylearn).
title('Learn logic programs from examples, and explain them').
version('0.1.0').
keywords([learning, ilp, ebl, proofs, subsumption]).
requires(prolog >= '9.0.4').
