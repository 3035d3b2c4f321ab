% A fragment of English, with parse trees.

sentence(and(First, Second)) --> main_clause(First), conjunction, main_clause(Second).
sentence(if(First, Second)) --> [if], main_clause(First), [then], main_clause(Second).
sentence(Tree) --> main_clause(Tree).

main_clause(s(Subject, Predicate)) --> noun_phrase(Subject), verb_phrase(Predicate).

noun_phrase(np(Head, Relative)) --> simple_phrase(Head), [that], verb_phrase(Relative).
noun_phrase(np(Head, Place)) --> simple_phrase(Head), place(Place).
noun_phrase(Head) --> simple_phrase(Head).

simple_phrase(n(D, A, N)) --> determiner(D), adjective(A), noun(N).
simple_phrase(n(D, N)) --> determiner(D), noun(N).
simple_phrase(n(P)) --> pronoun(P).

verb_phrase(vp(V, To, Object)) --> giving_verb(V), noun_phrase(To), noun_phrase(Object).
verb_phrase(vp(V, Object, Place)) --> transitive_verb(V), noun_phrase(Object), place(Place).
verb_phrase(vp(V, Object)) --> transitive_verb(V), noun_phrase(Object).
verb_phrase(vp(V, Place)) --> intransitive_verb(V), place(Place).
verb_phrase(vp(V)) --> intransitive_verb(V).

place(pp(P, Phrase)) --> preposition(P), simple_phrase(Phrase).

conjunction --> [and].
conjunction --> [but].

determiner(the) --> [the].
determiner(a) --> [a].
determiner(every) --> [every].
adjective(old) --> [old].
adjective(small) --> [small].
adjective(red) --> [red].
adjective(quiet) --> [quiet].
noun(cat) --> [cat].
noun(dog) --> [dog].
noun(teacher) --> [teacher].
noun(book) --> [book].
noun(garden) --> [garden].
noun(letter) --> [letter].
pronoun(she) --> [she].
pronoun(he) --> [he].
pronoun(someone) --> [someone].
preposition(in) --> [in].
preposition(near) --> [near].
preposition(behind) --> [behind].
giving_verb(gives) --> [gives].
giving_verb(sends) --> [sends].
transitive_verb(sees) --> [sees].
transitive_verb(reads) --> [reads].
transitive_verb(finds) --> [finds].
transitive_verb(likes) --> [likes].
intransitive_verb(sleeps) --> [sleeps].
intransitive_verb(waits) --> [waits].
intransitive_verb(sings) --> [sings].
