% Who may open which document. Each layer of the policy offers several grounds, in the order in
% which the regulations list them; the everyday ground comes last.

may_open(Person, Document) :-
    in_good_standing(Person),
    cleared_for(Person, Document),
    needs(Person, Document).

in_good_standing(Person) :- appointed(Person), trained(Person).

appointed(Person) :- guest(Person, Host), vouches(Host).
appointed(Person) :- contract(Person, Firm), approved_firm(Firm).
appointed(Person) :- employee(Person, _).

vouches(Host) :- employee(Host, Unit), heads(Host, Unit).

trained(Person) :- waiver(Person, Officer), authority(Officer).
trained(Person) :- course(Course, Level), Level >= 3, passed(Person, Course).
trained(Person) :- passed(Person, induction).

authority(Officer) :- heads(Officer, Unit), within(Unit, security).

cleared_for(Person, Document) :-
    classification(Document, Needed),
    clearance(Person, Level),
    Level >= Needed.

clearance(Person, 4) :- authority(Officer), delegates(Officer, Person).
clearance(Person, 3) :- committee(Committee, Unit), within(Unit, board), sits_on(Person, Committee).
clearance(Person, 3) :- heads(Person, _).
clearance(Person, Level) :- vetted(Person, Level).

needs(Person, Document) :- audit(Auditor, Unit), owner(Document, Owner), within(Owner, Unit),
                           assists(Person, Auditor).
needs(Person, Document) :- project(Project, Unit), owner(Document, Owner), within(Owner, Unit),
                           assigned(Person, Project).
needs(Person, Document) :- heads(Head, Unit), owner(Document, Owner), within(Owner, Unit),
                           acts_for(Person, Head).
needs(Person, Document) :- employee(Person, Unit), owner(Document, Unit).

acts_for(Person, Person).
acts_for(Person, Head) :- delegates(Head, Person).

assists(Person, Auditor) :- acts_for(Person, Auditor).

within(Unit, Unit).
within(Unit, Whole) :- part_of(Unit, Larger), within(Larger, Whole).

part_of(security, board). part_of(finance, board). part_of(research, board). part_of(sales, board).
part_of(security_1, security). part_of(security_2, security). part_of(security_3, security).
part_of(finance_1, finance). part_of(finance_2, finance). part_of(finance_3, finance).
part_of(research_1, research). part_of(research_2, research). part_of(research_3, research).
part_of(sales_1, sales). part_of(sales_2, sales). part_of(sales_3, sales).
employee(p1, security_1). employee(p2, security_2). employee(p3, security_3).
employee(p4, finance_1). employee(p5, finance_2). employee(p6, finance_3). employee(p7, research_1).
employee(p8, research_2). employee(p9, research_3). employee(p10, sales_1). employee(p11, sales_2).
employee(p12, sales_3). employee(p13, security_1). employee(p14, security_2).
employee(p15, security_3). employee(p16, finance_1). employee(p17, finance_2).
employee(p18, finance_3). employee(p19, research_1). employee(p20, research_2).
employee(p21, research_3). employee(p22, sales_1). employee(p23, sales_2). employee(p24, sales_3).
employee(p25, security_1). employee(p26, security_2). employee(p27, security_3).
employee(p28, finance_1). employee(p29, finance_2). employee(p30, finance_3).
employee(p31, research_1). employee(p32, research_2). employee(p33, research_3).
employee(p34, sales_1). employee(p35, sales_2). employee(p36, sales_3). employee(p37, security_1).
employee(p38, security_2). employee(p39, security_3). employee(p40, finance_1).
employee(p41, finance_2). employee(p42, finance_3). employee(p43, research_1).
employee(p44, research_2). employee(p45, research_3). employee(p46, sales_1).
employee(p47, sales_2). employee(p48, sales_3). employee(p49, security_1).
employee(p50, security_2). employee(p51, security_3). employee(p52, finance_1).
employee(p53, finance_2). employee(p54, finance_3). employee(p55, research_1).
employee(p56, research_2). employee(p57, research_3). employee(p58, sales_1).
employee(p59, sales_2). employee(p60, sales_3). employee(p61, security_1).
employee(p62, security_2). employee(p63, security_3). employee(p64, finance_1).
employee(p65, finance_2). employee(p66, finance_3).
heads(p1, security_1). heads(p2, security_2). heads(p3, security_3). heads(p4, finance_1).
heads(p5, finance_2). heads(p6, finance_3). heads(p7, research_1). heads(p8, research_2).
heads(p9, research_3). heads(p10, sales_1). heads(p11, sales_2). heads(p12, sales_3).
heads(p13, security). heads(p14, finance). heads(p15, research). heads(p16, sales).
guest(p67, p3). guest(p68, p10). guest(p69, p2).
contract(p70, acme). contract(p71, acme). contract(p72, acme).
approved_firm(acme).
waiver(p67, p1). waiver(p70, p2).
course(induction, 1). course(records, 2). course(privacy, 3). course(forensics, 4).
passed(p1, induction). passed(p2, induction). passed(p3, induction). passed(p4, induction).
passed(p5, induction). passed(p6, induction). passed(p7, induction). passed(p8, induction).
passed(p9, induction). passed(p10, induction). passed(p11, induction). passed(p12, induction).
passed(p13, induction). passed(p14, induction). passed(p15, induction). passed(p16, induction).
passed(p17, induction). passed(p18, induction). passed(p19, induction). passed(p20, induction).
passed(p21, induction). passed(p22, induction). passed(p23, induction). passed(p24, induction).
passed(p25, induction). passed(p26, induction). passed(p27, induction). passed(p28, induction).
passed(p29, induction). passed(p30, induction). passed(p31, induction). passed(p32, induction).
passed(p33, induction). passed(p34, induction). passed(p35, induction). passed(p36, induction).
passed(p37, induction). passed(p38, induction). passed(p39, induction). passed(p40, induction).
passed(p41, induction). passed(p42, induction). passed(p43, induction). passed(p44, induction).
passed(p45, induction). passed(p46, induction). passed(p47, induction). passed(p48, induction).
passed(p49, induction). passed(p50, induction). passed(p51, induction). passed(p52, induction).
passed(p53, induction). passed(p54, induction). passed(p55, induction). passed(p56, induction).
passed(p57, induction). passed(p58, induction). passed(p59, induction). passed(p60, induction).
passed(p61, induction). passed(p62, induction). passed(p63, induction). passed(p64, induction).
passed(p65, induction). passed(p66, induction). passed(p67, induction). passed(p68, induction).
passed(p69, induction). passed(p70, induction). passed(p71, induction). passed(p72, induction).
passed(p33, privacy). passed(p16, privacy). passed(p64, privacy). passed(p58, privacy).
vetted(p1, 2). vetted(p2, 3). vetted(p3, 2). vetted(p4, 2). vetted(p5, 2). vetted(p6, 2).
vetted(p7, 2). vetted(p8, 2). vetted(p9, 2). vetted(p10, 3). vetted(p11, 2). vetted(p12, 3).
vetted(p13, 2). vetted(p14, 2). vetted(p15, 3). vetted(p16, 2). vetted(p17, 3). vetted(p18, 2).
vetted(p19, 2). vetted(p20, 2). vetted(p21, 2). vetted(p22, 2). vetted(p23, 3). vetted(p24, 3).
vetted(p25, 2). vetted(p26, 2). vetted(p27, 3). vetted(p28, 2). vetted(p29, 2). vetted(p30, 3).
vetted(p31, 2). vetted(p32, 3). vetted(p33, 2). vetted(p34, 2). vetted(p35, 2). vetted(p36, 3).
vetted(p37, 2). vetted(p38, 2). vetted(p39, 2). vetted(p40, 3). vetted(p41, 2). vetted(p42, 2).
vetted(p43, 2). vetted(p44, 2). vetted(p45, 2). vetted(p46, 3). vetted(p47, 3). vetted(p48, 2).
vetted(p49, 2). vetted(p50, 3). vetted(p51, 3). vetted(p52, 2). vetted(p53, 2). vetted(p54, 3).
vetted(p55, 2). vetted(p56, 3). vetted(p57, 3). vetted(p58, 3). vetted(p59, 2). vetted(p60, 3).
vetted(p61, 3). vetted(p62, 2). vetted(p63, 2). vetted(p64, 2). vetted(p65, 3). vetted(p66, 2).
vetted(p67, 3). vetted(p68, 2). vetted(p69, 3). vetted(p70, 2). vetted(p71, 2). vetted(p72, 2).
delegates(p1, p25). delegates(p5, p29). delegates(p9, p33).
committee(c1, sales_3). committee(c2, research_1). committee(c3, sales_2).
committee(c4, security_3). committee(c5, finance_3). committee(c6, finance_2).
sits_on(p48, c1). sits_on(p12, c2). sits_on(p57, c3). sits_on(p66, c4). sits_on(p14, c5).
sits_on(p21, c6).
audit(p31, security). audit(p32, finance). audit(p33, research). audit(p34, sales).
project(j1, security_1). project(j2, security_2). project(j3, security_3). project(j4, finance_1).
project(j5, finance_2). project(j6, finance_3). project(j7, research_1). project(j8, research_2).
project(j9, research_3). project(j10, sales_1). project(j11, sales_2). project(j12, sales_3).
project(j13, security). project(j14, finance). project(j15, research). project(j16, sales).
project(j17, security_1). project(j18, security_2). project(j19, security_3).
project(j20, finance_1). project(j21, finance_2). project(j22, finance_3). project(j23, research_1).
project(j24, research_2). project(j25, research_3). project(j26, sales_1). project(j27, sales_2).
project(j28, sales_3). project(j29, security). project(j30, finance). project(j31, research).
project(j32, sales). project(j33, security_1). project(j34, security_2). project(j35, security_3).
project(j36, finance_1). project(j37, finance_2). project(j38, finance_3). project(j39, research_1).
project(j40, research_2). project(j41, research_3). project(j42, sales_1). project(j43, sales_2).
project(j44, sales_3). project(j45, security). project(j46, finance). project(j47, research).
project(j48, sales).
assigned(p31, j1). assigned(p70, j3). assigned(p17, j5). assigned(p48, j7). assigned(p61, j9).
assigned(p9, j11). assigned(p2, j13). assigned(p61, j15). assigned(p34, j17). assigned(p71, j19).
assigned(p30, j21). assigned(p25, j23). assigned(p61, j25). assigned(p70, j27). assigned(p71, j29).
assigned(p61, j31). assigned(p51, j33). assigned(p20, j35). assigned(p30, j37). assigned(p20, j39).
assigned(p67, j41). assigned(p50, j43). assigned(p2, j45). assigned(p9, j47).
owner(d1, security_1). owner(d2, security_2). owner(d3, security_3). owner(d4, finance_1).
owner(d5, finance_2). owner(d6, finance_3). owner(d7, research_1). owner(d8, research_2).
owner(d9, research_3). owner(d10, sales_1). owner(d11, sales_2). owner(d12, sales_3).
owner(d13, security_1). owner(d14, security_2). owner(d15, security_3). owner(d16, finance_1).
owner(d17, finance_2). owner(d18, finance_3). owner(d19, research_1). owner(d20, research_2).
owner(d21, research_3). owner(d22, sales_1). owner(d23, sales_2). owner(d24, sales_3).
owner(d25, security_1). owner(d26, security_2). owner(d27, security_3). owner(d28, finance_1).
owner(d29, finance_2). owner(d30, finance_3). owner(d31, research_1). owner(d32, research_2).
owner(d33, research_3). owner(d34, sales_1). owner(d35, sales_2). owner(d36, sales_3).
classification(d1, 1). classification(d2, 1). classification(d3, 2). classification(d4, 1).
classification(d5, 2). classification(d6, 2). classification(d7, 2). classification(d8, 2).
classification(d9, 2). classification(d10, 2). classification(d11, 1). classification(d12, 2).
classification(d13, 1). classification(d14, 1). classification(d15, 1). classification(d16, 2).
classification(d17, 1). classification(d18, 2). classification(d19, 2). classification(d20, 2).
classification(d21, 2). classification(d22, 2). classification(d23, 2). classification(d24, 2).
classification(d25, 3). classification(d26, 1). classification(d27, 2). classification(d28, 1).
classification(d29, 2). classification(d30, 1). classification(d31, 2). classification(d32, 1).
classification(d33, 1). classification(d34, 2). classification(d35, 2). classification(d36, 1).
