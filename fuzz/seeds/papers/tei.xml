<TEI><teiHeader><title type='main'>Field notes</title>
<abstract><div><p>In this paper, we propose a model of the delta (Abel et al., 1998; cf. Fig. 2), which is 3.5 km wide.</p></div></abstract></teiHeader>
<text><body><div><head n='2'>Results</head><p><s>Table 9 shows that the results don't depend on the well-known depth, e.g. in winter <ref type='bibr'>[1]</ref>.</s><s>It consists of the ice.</s></p></div></body></text></TEI>
