% A robot carries parcels between the rooms of an office, one at a time.
% plan(Robot, Parcel, Goal, Plan): Plan takes the parcel in room Parcel to room Goal.

plan(Robot, Parcel, Goal, Plan) :-
    between(0, 12, Length),
    length(Plan, Length),
    reaches(state(Robot, in(Parcel)), Plan, state(_, in(Goal))).

reaches(State, [], State).
reaches(State, [Action|Actions], Final) :-
    action(Action, State, Next),
    reaches(Next, Actions, Final).

action(pick_up, state(Room, in(Room)), state(Room, held)).
action(put_down, state(Room, held), state(Room, in(Room))).
action(go(To), state(From, Parcel), state(To, Parcel)) :-
    door(From, To).

door(hall, reception).        door(reception, hall).
door(hall, east).             door(east, hall).
door(hall, west).             door(west, hall).
door(hall, kitchen).          door(kitchen, hall).
door(east, lab).              door(lab, east).
door(east, library).          door(library, east).
door(east, studio).           door(studio, east).
door(west, office).           door(office, west).
door(west, archive).          door(archive, west).
door(west, workshop).         door(workshop, west).
door(reception, mailroom).    door(mailroom, reception).
door(lab, studio).            door(studio, lab).
door(kitchen, store).         door(store, kitchen).
door(workshop, store).        door(store, workshop).
