pos(grandmother(ada, jon)).
pos(grandmother(eva, otto)).
pos(grandmother(kim, tom)).
neg(grandmother(ben, jon)).
neg(grandmother(ada, tom)).
neg(grandmother(sue, tom)).
