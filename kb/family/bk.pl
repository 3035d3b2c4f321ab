% A made-up family of four generations.

parent(ada, cleo).
parent(ada, dan).
parent(ben, cleo).
parent(ben, dan).
parent(eva, gus).
parent(eva, hana).
parent(finn, gus).
parent(finn, hana).
parent(cleo, ivy).
parent(cleo, jon).
parent(gus, ivy).
parent(gus, jon).
parent(kim, leo).
parent(dan, leo).
parent(hana, nia).
parent(hana, otto).
parent(max, nia).
parent(max, otto).
parent(ivy, rosa).
parent(pete, rosa).
parent(sue, tom).
parent(leo, tom).

female(ada).
female(cleo).
female(eva).
female(hana).
female(ivy).
female(kim).
female(nia).
female(rosa).
female(sue).

male(ben).
male(dan).
male(finn).
male(gus).
male(jon).
male(leo).
male(max).
male(otto).
male(pete).
male(tom).
