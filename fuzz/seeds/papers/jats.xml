<?xml version='1.0'?>
<article><front><article-id pub-id-type='doi'>10.5555/1</article-id><article-title>Field notes</article-title>
<abstract><p>In this paper, we propose a model of the delta (Abel et al., 1998; cf. Fig. 2), which is 3.5 km wide.</p></abstract></front>
<body><sec><title>Results</title><p>Table 9 shows that the results don't depend on the well-known depth, e.g. in winter<xref ref-type='bibr'>1</xref>. It consists of the ice &amp; the sand.<fig><p>A map.</p></fig></p></sec></body>
<back><ack><p>We thank the crew.</p></ack></back></article>
