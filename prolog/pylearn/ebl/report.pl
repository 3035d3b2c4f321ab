:- module(pylearn_ebl_report,
          [ lesson_report/4,            % +Example, +Bindings, +Lesson, -Report
            clause_text/3               % +Module, +Clause, -Text
          ]).
:- use_module(library(apply),
              [convlist/3, foldl/4, foldl/5, maplist/2, maplist/3, maplist/4]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [append/3, last/2, list_to_set/2, member/2, same_length/2]).
:- use_module('../proofs/control', [conjuncts/2]).
:- use_module('../proofs/explain', [steps_report/5]).
:- use_module('../proofs/failure', [failure_steps/2]).
:- use_module('../proofs/program', [clause_place/2]).
:- use_module('../proofs/source', [written_clause/3]).
:- use_module('../proofs/steps', [proof_steps/2]).
:- use_module('../proofs/text', [term_text/4]).

/** <module> Showing what was learned: the specific proof, the general proof and the rule

Variables keep the names that they have in the theory's source, the outermost clause's first.
*/

max_named_clauses(200).                 % whose source is read for names

%!  lesson_report(+Example, +Bindings:list, +Lesson, -Report:list) is det.
%
%   Report is `[Specific, General, RuleText, Places, Text]`. The proofs are as in steps_report/5,
%   and General is `none` after a failure. Places holds `[File, Line]` for each clause unfolded.
%   Text shows it all.

lesson_report(Example, Bindings, Lesson, [Specific, General, Rule, Places, Text]) :-
    findall(Report, once(report(Lesson, Example, Bindings, Report)), [Found]),
    Found = [Specific, General, Rule, Places],
    last(Specific, Proof),
    (   General == none
    ->  format(string(Text), "No proof:~n~s~n~nCondition for failure:~n~s", [Proof, Rule])
    ;   last(General, GeneralProof),
        (   Lesson = proved(_, _, [leaf(_, _)])
        ->  Title = "Rule, which only restates a goal that is operational or must stay whole"
        ;   Title = "Rule"
        ),
        format(string(Text), "Specific proof:~n~s~n~nGeneral proof:~n~s~n~n~s:~n~s",
               [Proof, GeneralProof, Title, Rule])
    ).

report(proved(rule(Module, Clause, _, _), Proof, Path), _:Example, Bindings,
       [Specific, General, Text, Places]) :-
    proof_steps(Proof, Steps),
    steps_report(Module, Example-true, Steps, Bindings, Specific),
    convlist(general_step, Path, GeneralSteps),
    source_names(Path, Names),
    named_clause(Module, Clause, Names, GeneralSteps, Text),
    Clause = (Head :- _),
    steps_report(Module, Head-true, GeneralSteps, [], General),
    findall([File, Line], member(step(_, _, _, File:Line), GeneralSteps), Repeated),
    list_to_set(Repeated, Places).
report(failed(rule(Module, Clause, _, _)), _:Example, Bindings, [Specific, none, Text, []]) :-
    failure_steps(Module:Example, Steps),
    steps_report(Module, Example-false, Steps, Bindings, Specific),
    clause_text(Module, Clause, Text).

general_step(leaf(Depth, Literal), step(Depth, leaf, Literal, none)) :-
    Literal \== true.
general_step(unfolded(Depth, _:Goal, Ref, (_ :- Body)), step(Depth, Kind, Goal, Place)) :-
    clause_place(Ref, Place),
    (   Body == true
    ->  Kind = fact
    ;   Kind = rule
    ).

source_names(Path, Names) :-
    max_named_clauses(Max),
    phrase(source_names(Path, Max), Names).

source_names(Path, Left) -->
    (   { Left > 0, append(_, [unfolded(_, _, Ref, Instance)|Rest], Path) }
    ->  (   { written_clause(Ref, Written, Names) }
        ->  { maplist(label, Names) },
            aligned(Written, Instance)
        ;   []
        ),
        { Fewer is Left - 1 },
        source_names(Rest, Fewer)
    ;   []
    ).

label(Name = '$VAR'(Name)).

aligned(Written, Instance) -->
    (   { subsumes_term('$VAR'(_), Written) }
    ->  { Written = '$VAR'(Name) },
        [Name = Instance]
    ;   { compound(Written),
          compound(Instance),
          compound_name_arguments(Written, _, Parts),
          compound_name_arguments(Instance, _, InstanceParts),
          same_length(Parts, InstanceParts)
        }
    ->  foldl(aligned, Parts, InstanceParts)
    ;   []
    ).

%!  clause_text(+Module, +Clause, -Text:string) is det.
%
%   Clause as it would stand in a file, with one goal a line.

clause_text(Module, Clause, Text) :-
    findall(Found, named_clause(Module, Clause, [], [], Found), [Text]).

% Names the variables of Clause and Others. One that occurs once in Clause prints there as `_`.
named_clause(Module, Clause, Preferred, Others, Text) :-
    copy_term(Clause, Plain),
    term_singletons(Clause, Singletons),
    copy_term(Clause-Singletons, Printed-Blanks),
    term_variables(Clause, Variables),
    term_variables(Printed, PrintedVariables),
    maplist(=('$VAR'('_')), Blanks),
    term_variables(Clause-Others, All),
    foldl(default_name, All, Defaults, 0, _),
    append(Preferred, Defaults, Candidates),
    empty_assoc(Taken),
    foldl(give_unique_name, Candidates, Taken, _),
    maplist(ignore_unify, PrintedVariables, Variables),
    layout(Module, Plain, Printed, Text).

ignore_unify(A, B) :-
    ignore(A = B).

default_name(Variable, Name = Variable, Number, Next) :-
    format(atom(Name), "~W", ['$VAR'(Number), [numbervars(true)]]),
    Next is Number + 1.

give_unique_name(Name = Variable, Taken0, Taken) :-
    (   var(Variable),
        \+ sub_atom(Name, 0, _, _, '_')
    ->  once(( between(0, inf, Suffix),
               ( Suffix =:= 0 -> Unique = Name ; atom_concat(Name, Suffix, Unique) ),
               \+ get_assoc(Unique, Taken0, _)
             )),
        Variable = '$VAR'(Unique),
        put_assoc(Unique, Taken0, taken, Taken)
    ;   Taken = Taken0
    ).

layout(Module, (Head :- Body), (NamedHead :- NamedBody), Text) :-
    maplist(conjuncts, [Body, NamedBody], [Goals, NamedGoals]),
    maplist(goal_text(Module), [Head|Goals], [NamedHead|NamedGoals], [HeadText|Lines]),
    atomic_list_concat(Lines, ',\n    ', BodyText),
    (   Goals == []
    ->  Open = HeadText
    ;   format(string(Open), "~w :-~n    ~w", [HeadText, BodyText])
    ),
    (   sub_atom(Open, _, 1, 0, Last),
        char_type(Last, prolog_symbol)
    ->  string_concat(Open, " .", Text)
    ;   string_concat(Open, ".", Text)
    ).

% Named only supplies the names, so that a '$VAR' term of the theory's own stays a term.
goal_text(Module, Goal, Named, Text) :-
    term_variables(Goal, Variables),
    copy_term(Goal-Variables, Named-Labels),
    maplist(name_of, Labels, Variables, Names),
    term_text(Module, Goal, [priority(999), numbervars(false), variable_names(Names)], Text).

name_of('$VAR'(Name), Variable, Name = Variable).
