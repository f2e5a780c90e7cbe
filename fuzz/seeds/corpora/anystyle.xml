<dataset><sequence>
    <citation-number>[1]</citation-number><author>Ota, M. &amp; Lee, K.</author>
    <title>Tides.</title> <container-title>In Proc. Waves,</container-title> <volume>4(2),</volume> <date>1999.</date>
  </sequence></dataset>
